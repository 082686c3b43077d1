#include "greengames/archive/internal/zip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/archive/limits.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::archive {
namespace {

constexpr const char* unpack_it = "unpack it with another program, and name the folder or the files that you need";

[[noreturn]] void refuse_archive(const std::string& file, std::string cause, const char* fix = unpack_it) {
  throw Refusal(Code::damaged_archive, {file}, std::move(cause), fix);
}

void check_entry_count(std::size_t count, const std::string& file) {
  if (count <= limits::archive_entries) return;
  throw Refusal(Code::archive_too_large, {file},
                fmt::format("holds more than the limit of {} files and folders", with_commas(limits::archive_entries)),
                unpack_it);
}

/// Archives made on Unix carry each file's mode in the upper half of this field.
bool is_link(const mz_zip_archive_file_stat& entry) {
  constexpr mz_uint32 type_bits = 0xf000, link_type = 0xa000;
  return ((entry.m_external_attr >> 16) & type_bits) == link_type;
}

}  // namespace

Zip::Zip(Bytes content, std::string file) : content_(std::move(content)), file_(std::move(file)) {
  if (!mz_zip_reader_init_mem(&reader_, content_.data(), content_.size(), MZ_ZIP_FLAG_DO_NOT_SORT_CENTRAL_DIRECTORY)) {
    refuse_archive(file_, "is not a .zip, or is damaged, cut short or one part of several",
                   "download it again, or unpack it with another program");
  }
  check_entry_count(reader_.m_total_files, file_);
  const std::uint64_t most_bytes =
      std::min(limits::expansion_floor + limits::expansion * content_.size(), limits::expansion_ceiling);
  std::uint64_t total = 0;
  for (mz_uint index = 0; index < reader_.m_total_files; ++index) {
    mz_zip_archive_file_stat entry;
    if (!mz_zip_reader_file_stat(&reader_, index, &entry))
      refuse_archive(file_, "its list of files is damaged", "download it again");
    // miniz would call such a file read, and give nothing.
    if (entry.m_comp_size == 0 && entry.m_uncomp_size > 0)
      refuse_archive(file_, "its list of files is damaged", "download it again");
    if (entry.m_is_encrypted) refuse_archive(file_, "is encrypted");
    if (entry.m_uncomp_size > most_bytes - total) {
      throw Refusal(
          Code::archive_too_large, {file_},
          fmt::format("unpacks to more than {} bytes, the limit for an archive of its size", with_commas(most_bytes)),
          unpack_it);
    }
    total += entry.m_uncomp_size;
    const bool is_file = !entry.m_is_directory && !is_link(entry);
    add(entry.m_filename, {is_file ? FileKind::file : FileKind::missing, entry.m_uncomp_size, index});
  }
}

/// Every name is checked, but only files are entered: folders follow from them, and links are left out.
void Zip::add(std::string_view written, Entry file) {
  if (written.size() > limits::archive_path_bytes) {
    throw Refusal(Code::archive_too_large, {file_},
                  fmt::format("has a path of more than {} bytes", limits::archive_path_bytes), unpack_it);
  }
  std::string path = dos_as_utf8(written);
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> steps(std::from_range, path | std::views::split('/') | std::views::transform([](auto step) {
                                                    return std::string(std::from_range, step);
                                                  }));
  std::erase_if(steps, [](const std::string& step) { return step.empty() || step == "."; });
  if (std::ranges::contains(steps, "..") ||
      (!steps.empty() && (path.starts_with('/') || steps.front().ends_with(':')))) {
    refuse_archive(file_, fmt::format("the path \"{}\" leaves the archive", path),
                   "do not unpack it; ask its author for another");
  }
  if (file.kind != FileKind::file || path.ends_with('/') || steps.empty()) return;

  Entry* entry = &entries_[""];
  std::string name;
  for (const std::string& step : steps) {
    name += (name.empty() ? "" : "/") + step;
    const FileKind kind = &step == &steps.back() ? FileKind::file : FileKind::folder;
    const auto [found, is_new] = entries_.try_emplace(name, kind);
    if (is_new) entry->children.push_back({step, kind});
    entry = &found->second;
    if (entry->kind != kind) refuse_archive(file_, fmt::format("\"{}\" is both a file and a folder", name));
  }
  *entry = std::move(file);  // Of two files with one name, the later is an update.
  check_entry_count(entries_.size() - 1, file_);
}

const Zip::Entry* Zip::find(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : &found->second;
}

Bytes Zip::extract(const Entry& entry, const std::string& file) const {
  mz_zip_archive reader = reader_;  // miniz changes nothing but this record's last error, so each call has its own.
  Bytes bytes(entry.size);
  if (mz_zip_reader_extract_to_mem(&reader, entry.index, bytes.data(), bytes.size(), 0)) return bytes;
  if (reader.m_last_error == MZ_ZIP_UNSUPPORTED_METHOD)
    refuse_archive(file, "is compressed by another method than Deflate");
  refuse_archive(file, "is damaged in the archive", "download the archive again");
}

}  // namespace gg::archive
