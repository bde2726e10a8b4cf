#pragma once

/// The kinds of file that dialogs list, as QFileDialog takes them.
namespace alignscope::filters {

constexpr const char *vectorsToOpen =
    "Vectors (*.vec *.txt *.bin *.npy *.npz *.safetensors *.safetensors.index.json *.csv *.tsv *.parquet *.jsonl "
    "*.ndjson *.h5 *.hdf5 *.h5ad *.fvecs *.fbin *.gz *.bz2 *.xz *.zip);;All files (*)";
constexpr const char *pairsToOpen = "Pair lists (*.txt *.csv *.tsv);;All files (*)";
constexpr const char *labelsToOpen = "Labels (*.vocab *.txt *.tsv *.csv *.json *.jsonl *.parquet);;All files (*)";
constexpr const char *metadataToOpen = "Tables (*.csv *.tsv *.jsonl *.parquet *.gz);;All files (*)";

constexpr const char *vectorsToSave = "Vectors (*.vec *.bin *.npy *.safetensors *.csv *.tsv *.parquet *.jsonl)";
constexpr const char *bothSidesToSave = "Tables and arrays (*.csv *.tsv *.parquet *.jsonl *.npy)";
constexpr const char *recordsToSave = "Tables with vectors (*.csv *.tsv *.parquet *.jsonl *.h5ad)";
constexpr const char *pageToSave = "Web pages (*.html)";
constexpr const char *tableToSave = "Tables (*.csv *.tsv)";

} // namespace alignscope::filters
