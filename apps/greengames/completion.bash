# The program completes its own command lines. zsh reads this too, after `autoload bashcompinit && bashcompinit`.
complete -o default -C greengames greengames
