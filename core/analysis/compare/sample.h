#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/table.h"
#include "core/model/mapping.h"
#include "core/model/space_record.h"

namespace alignscope {

/// Rows that are compared with others: a whole set, or those of its rows that share a value. Copies share the vectors.
/// A *place* counts the sample's own rows.
struct Sample
{
    std::string name;
    EmbeddingSetPtr set;
    Indices rows; ///< Of the set, rising.
    std::string splitBy = {}; ///< The column that made it, if any did.
    /// One for each place, after a map or in another order of dimensions. If there are any, they stand for the vectors.
    std::shared_ptr<const Matrix> mapped = {};

    static Sample whole(std::string name, EmbeddingSetPtr set);

    Index size() const { return std::ssize(rows); }
    Index dimensions() const { return mapped ? mapped->cols() : set->dimensions(); }
    Eigen::Map<const RowVector> vectorAt(Index place) const;
    Matrix vectorsAt(const Indices &places) const;
    const std::string &labelAt(Index place) const { return set->labels()[rows[place]]; }
};

/// A sample for each value of the column. Values that begin with a digit, such as numbers and dates, are sorted; others
/// come in the order in which the file has them. Rows without a value are left out, with a warning. Throws Error unless
/// there are from 2 to 100 values.
std::vector<Sample> samplesByColumn(const EmbeddingSetPtr &set, const std::string &column,
                                    std::vector<std::string> &warnings);

/// Moves the sample of that name to the front. Throws Error if there is none.
void putFirst(std::vector<Sample> &samples, const std::string &name);

/// Takes the first sample into the map's shared space as its source, and the others as its target. With `keepLengths`
/// off, rows get length 1 there. Returns warnings. Throws Error if a sample does not fit the map.
std::vector<std::string> mapSamples(std::vector<Sample> &samples, const Mapping &mapping, const SpaceRecords &fittedOn,
                                    bool keepLengths);

/// Where dimensions have names, puts each later sample's into the first one's order. Throws Error if only some of the
/// names are the same.
void matchDimensions(std::vector<Sample> &samples);

/// Whether the labels are only the rows' numbers, as those of a bare array are.
bool isLabelledByNumber(const EmbeddingSet &set);

/// Adds the cells `side`, `label` and `score` for each row, in the file's order. Of a whole set, a row that was left
/// out is there without a score.
void addScoredRows(Table &table, std::string_view side, const Sample &sample, const Vector &scores);

} // namespace alignscope
