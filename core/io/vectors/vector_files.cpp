#include "core/io/vectors/vector_files.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_vectors.h"
#include "core/io/vectors/label_files.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/safetensors.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

namespace alignscope {
namespace {

using Opener = std::function<InputFile()>;

/// One reading of a file: down through its archives to the vectors, and on to their labels.
class Reading
{
public:
    Reading(const Path &path, const ReadOptions &options, RowCollector::BlockHandler handler)
        : m_path(path), m_options(options), m_rows(path, options.maxRows, std::move(handler))
    {
    }

    const RowCollector &rows() const { return m_rows; }

    VectorTable read()
    {
        for (const Path &file : m_options.labels.empty() ? labelFilesOf(m_path) : std::vector{m_options.labels}) {
            if (std::error_code ignored;
                !m_openLabels && (file == m_options.labels || std::filesystem::exists(file, ignored)))
                m_openLabels = [file] { return openUnpacked(file); };
        }
        m_rows.setLabeller([this](VectorTable &block, Index first) { label(block, first); });
        descend([this] { return decompressed(InputFile(m_path)); }, 0);
        VectorTable table = m_rows.finish();
        if (m_isNpz)
            table.format = "npz";
        if (!m_options.tensor.empty() && !m_chosen)
            throw fileError(m_path, concat("has no tensors or members, so none called ", inQuotes(m_options.tensor)));
        return table;
    }

private:
    void descend(const Opener &open, int depth)
    {
        InputFile file = open();
        const std::string_view head = file.head();
        const bool namedFvecs = extensionOf(withoutPacking(file.path())) == ".fvecs";
        if (isArchive(head)) {
            if (depth == limits::archiveDepth)
                throw fileError(m_path, "has archives nested more than 4 deep");
            readArchive(open, memberNames(std::move(file)), depth);
        } else if (looksLikeNpy(head)) {
            readNpy(file, m_rows);
        } else if (looksLikeSafetensors(head)) {
            readTensor(file);
        } else if (namedFvecs && looksLikeFvecs(head)) {
            readFvecs(file, m_rows);
        } else {
            refuseOtherKinds(file);
            if (looksLikeFastText(head))
                readFastText(file, m_rows);
            else if (namedFvecs || looksLikeFvecs(head))
                readFvecs(file, m_rows);
            else if (looksLikeWord2vecBinary(head))
                readWord2vecBinary(file, m_rows);
            else {
                LineReader reader(file, m_options.encoding);
                readTextVectors(reader, m_rows);
            }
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
        std::vector<std::string> listed;
        for (size_t i = 0; i < std::min<size_t>(names.size(), 12); ++i)
            listed.push_back(inQuotes(names[i]));
        throw ChoiceNeeded(fileError(m_path,
                                     concat(m_options.tensor.empty()
                                                ? ""
                                                : concat("has no ", kind, ' ', inQuotes(m_options.tensor), ". It "),
                                            "has ", counted(std::ssize(names), kind), ": ", join(listed, ", "),
                                            names.size() > 12 ? ", …" : "",
                                            ". Choose one with --tensor, or with --source-tensor or --target-tensor")),
                           names);
    }

    void readArchive(const Opener &open, std::vector<std::string> names, int depth)
    {
        const auto member = [open](const std::string &name) -> Opener {
            return [open, name] { return decompressed(openMember(open(), name)); };
        };
        const auto has = [&](const auto &test) { return std::any_of(names.begin(), names.end(), test); };
        if (has([](const std::string &name) { return name.ends_with("data.pkl"); }))
            throw pickleError(m_path);
        if (has([](const std::string &name) { return name == "xl/workbook.xml" || name == "content.xml"; }))
            throw fileError(m_path, "is a workbook: save the sheet as CSV");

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
            if (m_isNpz) {
                InputFile array = member(name)();
                const NpyHeader header = readNpyHeader(array);
                if (header.holdsLabels())
                    strings.push_back(name);
                if (header.type == "|O")
                    m_rows.warn(
                        concat(inQuotes(name),
                               " is pickled, and was not opened: save labels with numpy.array(labels, dtype=str)"));
                if (!header.holdsRows() && names.size() > 1)
                    others.insert(name);
            }
        }
        std::vector<std::string> candidates = names;
        std::erase_if(candidates, [&](const std::string &name) { return others.contains(name); });
        const std::string chosen = choose(candidates, m_isNpz ? "array" : "member", m_isNpz);

        const std::vector<Path> companions = labelFilesOf(chosen);
        if (const auto found = std::find_first_of(companions.begin(), companions.end(), names.begin(), names.end());
            found != companions.end() && m_options.labels.empty())
            m_openLabels = member(*found);
        if (strings.size() == 1 && m_options.labels.empty())
            m_openLabels = member(strings.front());
        if (strings.size() > 1 && !m_openLabels)
            m_rows.warn("it has several arrays of strings, so none was taken for the labels");
        descend(member(chosen), depth + 1);
    }

    void readTensor(InputFile &file)
    {
        TensorHeader header = readTensorHeader(file);
        if (const std::string &format = header.metadata["format"];
            format.starts_with("alignscope-") && m_options.tensor.empty())
            throw fileError(m_path, concat("is an Alignscope ", displayText(format.substr(11)), ", not vectors"));
        std::vector<std::string> names;
        std::vector<std::string> fitting;
        for (const auto &[name, tensor] : header.matrices) {
            names.push_back(name);
            if (header.matrices.size() > 1 && m_options.tensor.empty() && m_openLabels && labels().fits(tensor.rows))
                fitting.push_back(name);
        }
        if (fitting.size() == 1)
            m_rows.warn(concat("of its ", names.size(), " tensors, ", inQuotes(fitting.front()),
                               " was read, as it alone has a row for each label"));
        readTensorRows(file, header.matrices.at(choose(fitting.size() == 1 ? fitting : names, "tensor", true)), m_rows);
    }

    LabelList &labels()
    {
        if (!m_labels)
            m_labels = readLabelList(m_openLabels(), m_options.encoding);
        return *m_labels;
    }

    void beginLabels()
    {
        std::vector<std::string> &list = labels().labels;
        if (labels().hadCounts)
            m_rows.warn(concat("the number that ends each line of ", labels().name, " was taken for a count"));
        if (labels().mayHaveHeader
            && std::ssize(list) - std::count(list.begin(), list.end(), "") > m_rows.total().value_or(0))
            list.erase(list.begin());
    }

    /// Makes the list as long as the file, or throws.
    void fitLabels(Index rows, bool untouched)
    {
        std::vector<std::string> &list = labels().labels;
        const std::string mismatch = concat(counted(rows, "row"), ", but ", labels().name, " has ",
                                            counted(std::ssize(list), labels().ofTokenizer ? "token" : "label"));
        if (labels().ofTokenizer && std::ssize(list) != rows && (labels().fits(rows) || m_options.labels.empty())) {
            m_rows.warn(mismatch
                        + (labels().fits(rows) ? ": they were matched by number" : ", so its tokens were not used"));
            list.resize(labels().fits(rows) ? std::min(rows, std::ssize(list)) : 0);
            return;
        }
        // Blank lines are labels only if they are needed to make up the number.
        while (std::ssize(list) > rows && list.back().empty())
            list.pop_back();
        if (std::ssize(list) > rows && untouched)
            std::erase(list, "");
        if (std::ssize(list) != rows)
            throw fileError(m_path, mismatch);
    }

    void label(VectorTable &block, Index first)
    {
        if (!block.labels.empty() && m_options.labels.empty())
            return;
        if (!m_openLabels && first == 0 && block.format == "word2vec-text")
            m_rows.warn("the rows have no labels, so they are known by their numbers from 0");
        if (m_openLabels && first == 0)
            beginLabels();
        if (m_openLabels && m_rows.total() && !std::exchange(m_fitted, true))
            fitLabels(*m_rows.total(), first == 0);
        const Index known = m_openLabels ? std::ssize(labels().labels) : 0;
        if (m_openLabels && !m_fitted && first + block.vectors.rows() > known)
            throw fileError(m_path, concat("has more rows than the ", counted(known, "label"), " of ", labels().name));
        block.labels.clear();
        for (Index row = first; row < first + block.vectors.rows(); ++row)
            block.labels.push_back(row < known     ? std::move(labels().labels[row])
                                       : known > 0 ? concat("[row ", row, ']')
                                                   : std::to_string(row));
    }

    Path m_path;
    const ReadOptions &m_options;
    RowCollector m_rows;
    Opener m_openLabels;
    std::optional<LabelList> m_labels;
    bool m_fitted = false;
    bool m_chosen = false;
    bool m_isNpz = false;
};

} // namespace

VectorTable readVectors(const Path &path, const ReadOptions &options)
{
    return Reading(path, options, {}).read();
}

EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options)
{
    return std::make_shared<const EmbeddingSet>(readVectors(path, options));
}

VectorTable streamVectors(const Path &path, const ReadOptions &options,
                          const std::function<void(const VectorTable &, std::optional<Index>)> &onBlock)
{
    Reading reading(path, options, [&](const VectorTable &block) { onBlock(block, reading.rows().expected()); });
    return reading.read();
}

std::vector<Path> withCompanions(const Path &path)
{
    std::vector<Path> paths = labelFilesOf(path);
    paths.insert(paths.begin(), path);
    return paths;
}

} // namespace alignscope
