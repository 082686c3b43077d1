#include "greengames/fo3d_bake/internal/file_cache.hpp"

#include "greengames/model/pose.hpp"

namespace gg::fo3d_bake {

Stamp stamp_of(const FileSource& files, const Path& path) {
  const FileStatus status = files.status(path);
  if (status.kind != FileKind::file) return {};
  return {static_cast<std::int64_t>(status.size), status.modified, status.changed};
}

const Stamp& FileCache::stamp(const std::string& path) {
  const auto [entry, is_new] = stamps_.try_emplace(path);
  if (is_new) entry->second = stamp_of(host.files(), path);
  return entry->second;
}

std::shared_ptr<const Bytes> FileCache::bytes(const std::string& path, std::size_t max_bytes) {
  if (const auto held = bytes_.find(path); held != bytes_.end()) return held->second;
  stamp(path);
  auto content = std::make_shared<Bytes>(host.files().read(path, max_bytes));
  return bytes_[path] = std::move(content);
}

std::uint64_t FileCache::hash(const std::string& path) const {
  if (const auto held = bytes_.find(path); held != bytes_.end()) return hash_bytes(*held->second);
  try {
    return hash_bytes(host.files().read(path));
  } catch (const Refusal&) {
    return 0;
  }
}

const ModelFile& FileCache::model(const ModelKey& key) {
  if (!models_.contains(key)) preload({key});
  return models_.at(key);
}

const Box& FileCache::box(const ModelKey& key) {
  const auto [entry, is_new] = boxes_.try_emplace(key);
  if (is_new) entry->second = rest_box(*model(key).model);
  return entry->second;
}

std::shared_ptr<const fo3d::CutShapes> FileCache::shapes(const ModelKey& key) {
  std::shared_ptr<const fo3d::CutShapes>& made = shapes_[key];
  if (!made) made = std::make_shared<fo3d::CutShapes>(make_shapes(*model(key).model));
  return made;
}

void FileCache::preload(const std::set<ModelKey>& keys) {
  std::vector<std::pair<const ModelKey, ModelFile>*> unread;
  for (const ModelKey& key : keys) {
    const auto [entry, is_new] = models_.try_emplace(key);
    if (!is_new) continue;
    stamp(key.first);
    if (std::optional<ModelFile> earlier = recall ? recall(key) : std::nullopt) {
      entry->second = std::move(*earlier);
    } else {
      unread.push_back(&*entry);
    }
  }
  host.for_each(unread.size(), [&](std::size_t i) { unread[i]->second = import_model(unread[i]->first); });
  imported_ += static_cast<int>(unread.size());
  for (const auto* entry : unread) {
    for (const std::string& file : entry->second.files) stamp(file);
  }
}

}  // namespace gg::fo3d_bake
