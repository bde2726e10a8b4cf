#pragma once

namespace alignscope {

/// Call it first in main(). Afterwards a closed standard stream, a reader that has gone and a limit on file sizes are
/// failed reads and writes, and neither end the program nor let its text run into a file that it opens.
void guardStandardStreams();

} // namespace alignscope
