// Takes the place of the files that need libhdf5, in a build without it.

#include "core/io/hdf5/hdf5_vectors.h"
#include "core/io/tables/record_writer.h"

namespace alignscope {

void readHdf5(InputFile &file, const std::string &, RowCollector &)
{
    throw fileError(file.path(), "is HDF5, which this build of Alignscope does not read");
}

std::unique_ptr<RecordWriter> openAnnDataWriter(const RecordOutput &output, Index)
{
    throw fileError(output.path, "is HDF5, which this build of Alignscope does not write");
}

} // namespace alignscope
