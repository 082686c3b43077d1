#include "support/environment.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "greengames/platform/files.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::test {
namespace {

void keep_imported_models(const Path& folder) noexcept try {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const Path &file = entry.path(), ledger = file.parent_path().parent_path() / "importaciones.json";
    if (file.extension() != ".glb" || !std::filesystem::exists(ledger)) continue;
    if (read_text(ledger).contains("\"modelos/" + file.stem().string() + '"')) keep_glb(read_file(file));
  }
} catch (const std::exception& failure) {
  ADD_FAILURE() << failure.what();
}

}  // namespace

Path source_path(const Path& relative) { return Path(GG_SOURCE_DIR) / relative; }

Path shared_path(const Path& relative) { return Path(GG_SOURCE_DIR).parent_path() / "shared" / relative; }

Path built_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "gg-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

void keep_glb(ByteView glb) {
  const char* folder = std::getenv("GREENGAMES_KEEP_GLBS");
  if (folder == nullptr) return;
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  const std::string name = slug(test != nullptr ? test->name() : "") + '-' + std::to_string(hash_bytes(glb)) + ".glb";
  write_file(Path(folder) / name, glb);
}

Scratch::~Scratch() {
  if (std::getenv("GREENGAMES_KEEP_GLBS") != nullptr && system_files().exists(path_)) keep_imported_models(path_);
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path Scratch::write(const Path& relative, std::string_view content) {
  write_file(path_ / relative, bytes_of(content));
  return path_ / relative;
}

std::string read_text(const Path& path) { return std::string(as_text(read_file(path))); }

int spawn(const std::vector<std::string>& words, const Path& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (const std::string& word : words) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), words[0]);
  return child;
}

int exit_status(int waited) { return WIFEXITED(waited) ? WEXITSTATUS(waited) : 128 + WTERMSIG(waited); }

Outcome run(const std::vector<std::string>& words) {
  const Scratch streams;
  int waited = 0;
  waitpid(spawn(words, streams.path()), &waited, 0);
  return {exit_status(waited), read_text(streams / "out"), read_text(streams / "err")};
}

Outcome greengames(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), test::built_program("greengames"));
  return run(arguments);
}

std::vector<std::string> codes_of(const Diagnostics& diagnostics) {
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : diagnostics.items()) {
    if (diagnostic.severity != Severity::note) codes.push_back(name_of(diagnostic.code));
  }
  return codes;
}

std::string text_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.items()) text += describe(diagnostic);
  return text;
}

}  // namespace gg::test
