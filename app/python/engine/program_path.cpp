// The engine finds its Parquet module from the path of its program, which here would be the interpreter's. The package
// has the folders of an installation, so the linker sends the engine's calls of programPath() here instead.

#include "core/io/streams/files.h"

#include <dlfcn.h>

namespace alignscope::python {

Path programInPackage() asm("__wrap_" ALIGNSCOPE_PROGRAM_PATH_SYMBOL);

Path programInPackage()
{
    Dl_info module{};
    dladdr(reinterpret_cast<const void *>(programInPackage), &module);
    return Path(module.dli_fname).parent_path() / "bin/alignscope-cli";
}

} // namespace alignscope::python
