#include "core/data/text.h"
#include "core/io/hdf5/hdf5_object.h"
#include "core/io/streams/archive.h"
#include "core/io/tables/record_writer.h"

namespace alignscope {
namespace {

/// A copy of the input, with the vectors as a new entry of obsm.
class AnnDataWriter : public RecordWriter
{
public:
    AnnDataWriter(const RecordOutput &output, Index width) : m_file(output.path)
    {
        if (std::error_code ignored; !std::filesystem::is_regular_file(output.input, ignored))
            throw fileError(output.input, "is a pipe, but it must be read twice to be copied: give the file itself");
        InputFile input = openUnpacked(output.input);
        for (std::string run; !(run = input.readUpTo(1U << 20U)).empty();)
            m_file.write(run);
        const Hdf5Object root = Hdf5Object::open(m_file.draft(), output.path, true);
        std::optional<Hdf5Object> obsm = root.child("obsm");
        if (!obsm)
            describe(obsm.emplace(root.addGroup("obsm")), "dict", "0.1.0");
        if (obsm->child(output.obsmKey))
            throw fileError(output.input,
                            concat("has an entry ", inQuotes(output.obsmKey),
                                   " in its obsm already: name another with --obsm-key"));
        describe(m_entry.emplace(obsm->addMatrix(output.obsmKey, output.rows, width)), "array", "0.2.0");
    }

    void add(const VectorTable &, const TableOrigin &, const Matrix &vectors) override
    {
        m_entry->writeRows(m_written, vectors);
        m_written += vectors.rows();
    }

    void commit() override
    {
        m_entry->flush();
        m_entry.reset();
        m_file.commit();
    }

private:
    /// As AnnData's specification of its files asks.
    static void describe(const Hdf5Object &object, const std::string &type, const std::string &version)
    {
        object.setText("encoding-type", type);
        object.setText("encoding-version", version);
    }

    OutputFile m_file;
    std::optional<Hdf5Object> m_entry;
    Index m_written = 0;
};

} // namespace

std::unique_ptr<RecordWriter> openAnnDataWriter(const RecordOutput &output, Index width)
{
    return std::make_unique<AnnDataWriter>(output, width);
}

} // namespace alignscope
