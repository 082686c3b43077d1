// Each shared library slows every start, and few commands meet a .zip. So this program defines the calls that
// `greengames::archive` makes to miniz, which leaves the linker no use for the library, and loads it at the first.

#include <dlfcn.h>
#include <miniz.h>

#include "greengames/core/codes.hpp"

namespace {

template <class Function>
Function* from_miniz(const char* name) {
  static void* const library = dlopen(GG_MINIZ_FILE, RTLD_LAZY | RTLD_LOCAL);
  void* const found = library == nullptr ? nullptr : dlsym(library, name);
  if (found == nullptr) {
    throw gg::Refusal(gg::Code::no_helper, {GG_MINIZ_FILE}, "cannot be loaded, so no .zip can be read",
                      "install greengames again");
  }
  return reinterpret_cast<Function*>(found);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): miniz names them in another style.
mz_bool mz_zip_reader_init_mem(mz_zip_archive* zip, const void* content, size_t size, mz_uint flags) {
  return from_miniz<decltype(mz_zip_reader_init_mem)>(__func__)(zip, content, size, flags);
}

mz_bool mz_zip_reader_file_stat(mz_zip_archive* zip, mz_uint index, mz_zip_archive_file_stat* entry) {
  return from_miniz<decltype(mz_zip_reader_file_stat)>(__func__)(zip, index, entry);
}

mz_bool mz_zip_reader_extract_to_mem(mz_zip_archive* zip, mz_uint index, void* into, size_t size, mz_uint flags) {
  return from_miniz<decltype(mz_zip_reader_extract_to_mem)>(__func__)(zip, index, into, size, flags);
}

mz_bool mz_zip_reader_end(mz_zip_archive* zip) {
  return zip->m_pState != nullptr && from_miniz<decltype(mz_zip_reader_end)>(__func__)(zip);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
