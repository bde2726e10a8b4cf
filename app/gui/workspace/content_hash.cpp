#include "app/gui/workspace/content_hash.h"

#include "core/io/vectors/vector_files.h"

#include <QCryptographicHash>

namespace alignscope {

std::string contentHash(const Path &path)
{
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return {};
    QCryptographicHash hash(QCryptographicHash::Blake2b_512);
    std::string bytes(1U << 20U, '\0');
    for (const Path &member : withCompanions(path)) {
        if (!std::filesystem::is_regular_file(member, ignored))
            continue;
        InputFile file(member);
        while (const size_t count = file.read(bytes.data(), bytes.size()))
            hash.addData(QByteArrayView(bytes.data(), static_cast<qsizetype>(count)));
    }
    return hash.result().toHex().toStdString();
}

} // namespace alignscope
