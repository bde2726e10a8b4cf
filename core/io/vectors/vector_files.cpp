#include "core/io/vectors/vector_files.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/hdf5/hdf5_vectors.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/vectors/binary_vectors.h"
#include "core/io/vectors/matrix_market.h"
#include "core/io/vectors/model_folder.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/row_labeller.h"
#include "core/io/vectors/safetensors.h"
#include "core/io/vectors/shard_folder.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

namespace alignscope {
namespace {

/// One reading of a file: down through its archives to the vectors.
class VectorFileReader
{
public:
    VectorFileReader(const Path &path, const ReadOptions &options, RowCollector::BlockHandler handler, bool wantsOrigin)
        : m_path(path), m_options(options), m_rows(path, options.maxRows, std::move(handler), wantsOrigin),
          m_labeller(path, options, m_rows)
    {
    }

    RowCollector &rows() { return m_rows; }

    VectorTable read()
    {
        m_rows.setLabeller([this](VectorTable &block, Index first) { m_labeller.complete(block, first); });
        if (const std::vector<Path> shards = shardsIn(m_path); shards.size() > 1)
            readShards(shards);
        else if (shards.empty() && namesModelFolder(m_path))
            readModel(findModelFiles(m_path));
        else
            readFile(shards.empty() ? m_path : shards.front());
        VectorTable table = m_rows.finish();
        if (m_isNpz)
            table.format = "npz";
        if (const std::optional<std::string> warning = m_labeller.finishMetadata())
            table.warnings.push_back(*warning);
        if (!m_options.tensor.empty() && !m_chosen)
            throw fileError(m_path, concat("has no tensors or members, so none called ", inQuotes(m_options.tensor)));
        return table;
    }

private:
    /// Each tensor that could hold vectors, with the index of its shard.
    using Tensors = std::map<std::string, std::pair<TensorHeader::Entry, size_t>>;

    void readFile(const Path &path)
    {
        for (const Path &file : labelFilesOf(path)) {
            if (std::error_code ignored; !m_labeller.hasLabelFile() && std::filesystem::exists(file, ignored))
                m_labeller.offerLabelFile([file] { return openUnpacked(file); });
        }
        descend([path] { return decompressed(InputFile(path)); }, 0);
    }

    /// The first shard settles which columns are the vectors.
    void readShards(const std::vector<Path> &shards)
    {
        ShardJoiner joiner(shards, m_rows);
        // The column of labels may be one of the metadata, which only the whole table has.
        ReadOptions options{.encoding = m_options.encoding,
                            .labelColumn = m_options.metadata.empty() ? m_options.labelColumn : "",
                            .vectorColumn = m_options.vectorColumn};
        const WorkScope &outer = WorkScope::current();
        for (size_t shard = 0; shard < shards.size() && m_rows.wanted() > 0; ++shard) {
            const WorkScope part(outer.stopToken(), [&](double fraction) {
                outer.report((static_cast<double>(shard) + fraction) / static_cast<double>(shards.size()));
            });
            options.maxRows = m_rows.wanted();
            VectorFileReader reader(
                shards[shard], options, [&](const VectorTable &block) { joiner.add(block, reader.rows().origin()); },
                m_rows.wantsOrigin());
            reader.rows().keepSummaryRows();
            try {
                const VectorTable end = reader.read();
                options.vectorColumn = end.vectorColumn;
                m_rows.passOn(end.warnings);
            } catch (const NoRows &) {
                // Spark writes a file for an empty partition too.
                continue;
            }
        }
    }

    void descend(const FileOpener &open, int depth)
    {
        InputFile file = open();
        if (isArchive(file.head())) {
            if (depth == limits::archiveDepth)
                throw fileError(m_path, "has archives nested more than 4 deep");
            readArchive(open, memberNames(std::move(file)), depth);
            return;
        }
        readRows(file);
        // Unless --max-rows cut it short.
        if (m_rows.wanted() > 0 || m_rows.total() == m_rows.count())
            file.verify();
    }

    void readRows(InputFile &file)
    {
        const std::string_view head = file.head();
        if (looksLikeNpy(head)) {
            readNpy(file, m_rows);
        } else if (looksLikeSafetensors(head)) {
            Tensors tensors;
            addTensors(readTensorHeader(file), 0, tensors);
            readTensorRows(file, tensors.at(chooseTensor(tensors)).first, m_rows);
        } else if (looksLikeArrowTable(head)) {
            readArrowTable(file, columnRequestIn(m_options), m_rows);
        } else if (looksLikeMatrixMarket(head)) {
            LineReader reader(file, m_options.encoding);
            readMatrixMarket(reader,
                             m_labeller.hasLabelFile() ? std::optional(m_labeller.labelList().count()) : std::nullopt,
                             m_rows);
        } else if (looksLikeHdf5(head)) {
            const std::string &tensor =
                m_chosen || m_options.tensor.empty() ? m_options.vectorColumn : m_options.tensor;
            m_chosen = true;
            readHdf5(file, tensor, m_rows);
        } else if (looksLikeFbin(file) && extensionOf(withoutPacking(file.path())) != ".fvecs") {
            readFbin(file, m_rows);
        } else if (looksLikeFvecs(file) && extensionOf(withoutPacking(file.path())) == ".fvecs") {
            readFvecs(file, m_rows);
        } else {
            refuseOtherKinds(file);
            readUnmarkedRows(file);
        }
    }

    /// The formats that have no mark at their start, or not in all their versions.
    void readUnmarkedRows(InputFile &file)
    {
        if (looksLikeFastText(file.head())) {
            readFastText(file, m_rows);
        } else if (looksLikeFvecs(file) || extensionOf(withoutPacking(file.path())) == ".fvecs") {
            readFvecs(file, m_rows);
        } else if (looksLikeWord2vecBinary(file.head())) {
            readWord2vecBinary(file, m_rows);
        } else {
            LineReader reader(file, m_options.encoding);
            readTextVectors(reader, m_options, m_rows);
        }
    }

    /// The one that the user named, or the only one.
    std::string choose(const std::vector<std::string> &names, std::string_view kind, bool isLast)
    {
        for (const std::string &name : names) {
            if (m_options.tensor == name || m_options.tensor + ".npy" == name) {
                m_chosen = true;
                return name;
            }
        }
        if (names.empty())
            throw fileError(m_path, concat("has no ", kind, " that could hold vectors"));
        if (names.size() == 1 && (m_options.tensor.empty() || m_chosen || !isLast))
            return names.front();
        throw choiceNeeded(m_path, names, kind, m_options.tensor);
    }

    void readArchive(const FileOpener &open, std::vector<std::string> names, int depth)
    {
        const auto member = [open](const std::string &name) -> FileOpener {
            return [open, name] { return decompressed(openMember(open(), name)); };
        };
        const auto has = [&](const auto &test) { return std::any_of(names.begin(), names.end(), test); };
        if (has([](const std::string &name) { return name.ends_with("data.pkl"); }))
            throw pickleError(m_path);
        if (has([](const std::string &name) { return name == "xl/workbook.xml" || name == "content.xml"; }))
            throw fileError(m_path, "is a workbook: save the sheet as CSV");

        if (has([](const std::string &name) { return name == "format.npy"; })
            && has([](const std::string &name) { return name == "shape.npy"; }))
            throw fileError(m_path,
                            "is a sparse matrix of SciPy. Convert it in Python: "
                            "scipy.io.mmwrite(\"x.mtx\", scipy.sparse.load_npz(path))");

        std::set<std::string> others;
        std::vector<std::string> strings;
        m_isNpz = names.size() <= 200 && !has([](const std::string &name) { return !name.ends_with(".npy"); });
        for (const std::string &name : names) {
            const std::string base = foldCase(Path(name).filename().string());
            if (base.starts_with("readme") || base.starts_with("licen") || base.ends_with(".json")
                || base.ends_with(".md") || base.ends_with(".pbtxt"))
                others.insert(name);
            for (const Path &companion : labelFilesOf(name))
                others.insert(companion);
            if (const std::string bare = withoutPacking(base);
                bare.ends_with("features.tsv") || bare.ends_with("genes.tsv"))
                others.insert(
                    has([](const std::string &one) { return extensionOf(withoutPacking(one)) == ".mtx"; }) ? name : "");
            if (m_isNpz) {
                InputFile array = member(name)();
                const NpyHeader header = readNpyHeader(array);
                if (header.holdsLabels())
                    strings.push_back(name);
                if (header.type == "|O")
                    m_rows.warn(
                        concat(inQuotes(name),
                               " is pickled, and was not opened: save labels with numpy.array(labels, dtype=str)"));
                const bool isNamedRow =
                    header.holdsOneRow() && (name == m_options.tensor || name == m_options.tensor + ".npy");
                if (!header.holdsRows() && !isNamedRow && names.size() > 1)
                    others.insert(name);
            }
        }
        std::vector<std::string> candidates = names;
        std::erase_if(candidates, [&](const std::string &name) { return others.contains(name); });
        const std::string chosen = choose(candidates, m_isNpz ? "array" : "member", m_isNpz);

        const std::vector<Path> companions = labelFilesOf(chosen);
        if (const auto found = std::find_first_of(companions.begin(), companions.end(), names.begin(), names.end());
            found != companions.end())
            m_labeller.offerLabelFile(member(*found));
        if (strings.size() == 1)
            m_labeller.offerLabelFile(member(strings.front()));
        if (strings.size() > 1 && !m_labeller.hasLabelFile())
            m_rows.warn("it has several arrays of strings, so none was taken for the labels");
        descend(member(chosen), depth + 1);
    }

    void addTensors(TensorHeader header, size_t shard, Tensors &tensors) const
    {
        if (const std::string &format = header.metadata["format"];
            format.starts_with("alignscope-") && m_options.tensor.empty())
            throw fileError(m_path, concat("is an Alignscope ", displayText(format.substr(11)), ", not vectors"));
        for (const auto &[name, entry] : header.matrices)
            tensors.insert({name, {entry, shard}});
        for (const auto &[name, entry] : header.singleRows) {
            if (name == m_options.tensor || (header.matrices.empty() && header.singleRows.size() == 1))
                tensors.insert({name, {entry, shard}});
        }
    }

    std::string chooseTensor(const Tensors &tensors)
    {
        std::vector<std::string> names;
        std::vector<std::string> fitting;
        const bool mustChoose = tensors.size() > 1 && !tensors.contains(m_options.tensor);
        for (const auto &[name, tensor] : tensors) {
            names.push_back(name);
            if (mustChoose && m_labeller.hasLabelFile() && m_labeller.labelList().fits(tensor.first.rows))
                fitting.push_back(name);
        }
        if (fitting.empty())
            return choose(names, "tensor", true);
        if (fitting.size() > 1 || (!m_options.tensor.empty() && !m_chosen))
            throw choiceNeeded(m_path, fitting, "tensor", m_options.tensor, " with a row for each label");
        m_rows.warn(concat("of its ", names.size(), " tensors, ", inQuotes(fitting.front()),
                           " was read, as it alone has a row for each label"));
        return fitting.front();
    }

    /// Reads each shard's header, and then only the one tensor.
    void readModel(const ModelFolder &model)
    {
        if (!model.tokenizer.empty())
            m_labeller.offerLabelFile([file = model.tokenizer] { return InputFile(file); });
        if (!model.absentShards.empty())
            m_rows.warn(concat("it lacks ", counted(std::ssize(model.absentShards), "shard"), " of its index, first ",
                               inQuotes(model.absentShards.front().filename().string())));
        Tensors tensors;
        for (size_t shard = 0; shard < model.shards.size(); ++shard) {
            InputFile file(model.shards[shard]);
            if (!looksLikeSafetensors(file.head()))
                refuseOtherKinds(file);
            addTensors(readTensorHeader(file), shard, tensors);
        }
        if (m_labeller.hasLabelFile())
            m_labeller.labelList().ofTokenizer |= m_options.labels.empty();
        const auto &[entry, shard] = tensors.at(chooseTensor(tensors));
        InputFile file(model.shards[shard]);
        readTensorHeader(file);
        readTensorRows(file, entry, m_rows);
    }

    Path m_path;
    const ReadOptions &m_options;
    RowCollector m_rows;
    RowLabeller m_labeller;
    bool m_chosen = false; ///< The tensor or member that the options name was found.
    bool m_isNpz = false;
};

} // namespace

VectorTable readVectors(const Path &path, const ReadOptions &options)
{
    return VectorFileReader(path, options, {}, false).read();
}

VectorLengths readVectorLengths(const Path &path, const ReadOptions &options)
{
    VectorFileReader reader(path, options, {}, false);
    reader.rows().keepOnlyLengths();
    VectorTable table = reader.read();
    return {std::move(table), reader.rows().width()};
}

EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options)
{
    return std::make_shared<const EmbeddingSet>(readVectors(path, options));
}

VectorTable streamVectors(const Path &path, const ReadOptions &options,
                          const std::function<void(const VectorTable &, std::optional<Index>)> &onBlock)
{
    return streamRecords(path, options, false,
                         [&](const VectorTable &block, const TableOrigin &, std::optional<Index> expected) {
                             onBlock(block, expected);
                         });
}

VectorTable streamRecords(const Path &path, const ReadOptions &options, bool wantsOrigin, const RecordHandler &onBlock)
{
    VectorFileReader reader(
        path, options,
        [&](const VectorTable &block) { onBlock(block, reader.rows().origin(), reader.rows().expected()); },
        wantsOrigin);
    return reader.read();
}

std::vector<Path> withCompanions(const Path &path)
{
    std::vector<Path> paths = labelFilesOf(path);
    try {
        if (const std::vector<Path> shards = shardsIn(path); !shards.empty()) {
            paths = shards;
            for (const Path &shard : shards)
                std::ranges::copy(labelFilesOf(shard), std::back_inserter(paths));
        } else if (namesModelFolder(path)) {
            const ModelFolder model = findModelFiles(path);
            paths = model.shards;
            paths.insert(paths.end(), model.tokenizer.empty() ? 0 : 1, model.tokenizer);
        }
    } catch (const Error &) {
        // Reading the folder will say what is wrong with it.
        paths.clear();
    }
    paths.insert(paths.begin(), path);
    return paths;
}

} // namespace alignscope
