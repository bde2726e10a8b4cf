#include "core/io/stored/dataset_files.h"

namespace alignscope {

std::vector<Path> DatasetFiles::all() const
{
    std::vector<Path> paths;
    for (const Path &path : {source, target, pairs, test}) {
        for (Path &member : withCompanions(path))
            paths.push_back(std::move(member));
    }
    std::erase(paths, Path());
    return paths;
}

DatasetFiles sampleFiles()
{
    const Path folder = programPath().parent_path().parent_path() / "share/alignscope/sample";
    return {folder / "en.npy", folder / "fr.npy", folder / "seed.txt", folder / "test.txt"};
}

} // namespace alignscope
