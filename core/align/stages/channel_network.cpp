#include "core/align/stages/channel_network.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/learn/channel_types.h"
#include "core/learn/network.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace alignscope {
namespace {

/// The squared error that no linear map removes from a pair. It shows only once the pairs outnumber the dimensions.
std::optional<double> pairNoise(const TrainingData &data)
{
    const Matrix &x = data.pairedSource;
    const Index spare = x.rows() - x.cols();
    if (spare < 2)
        return std::nullopt;
    const Matrix errors = product(x, leastSquares(x, data.pairedTarget)) - data.pairedTarget;
    return errors.cast<double>().squaredNorm() / static_cast<double>(spare);
}

/// MMD² has no unit and the paired loss has that of a squared target, so the blend is set for targets of length 1.
/// Pairs pin the map down once they outnumber its dimensions, and from there on they earn more weight: the more so if
/// they are cleaner than those of word vectors, whose noise is about a third of the squared length.
double automaticAlpha(const TrainingData &data)
{
    const double square = std::max(std::pow(meanLength(centred(leading(data.target, probeRows))), 2), 1e-24);
    const double unit = std::clamp(3 * pairNoise(data).value_or(square), 1e-4 * square, square);
    const double pairsPerDimension =
        static_cast<double>(data.pairedSource.rows()) / static_cast<double>(data.source.cols());
    const double odds = 1e-3 * std::max(1.0, pairsPerDimension) / unit;
    return odds / (1 + odds);
}

std::unique_ptr<TrainableMap> createMap(const stage::Match &match, const Matrix &start, Random &random)
{
    const Index layers = match.hiddenLayers;
    if (match.map == stage::Match::Map::Orthogonal) {
        if (layers > 0)
            throw OptionError("an orthogonal map can have no hidden layers");
        return std::make_unique<OrthogonalMap>(start, match.beta, match.tangent);
    }
    if (layers > 0)
        return std::make_unique<Network>(start, layers, match.hiddenWidth, random);
    return std::make_unique<LinearMap>(start);
}

/// A network of the wanted depth trains on from its weights. Any other map starts from its linear form.
std::unique_ptr<TrainableMap> startingMap(const stage::Match &match, const Candidate &candidate, Random &random)
{
    if (match.map == stage::Match::Map::Linear && match.hiddenLayers > 0 && candidate.map.target.empty()
        && Network::isNetwork(candidate.map.source, match.hiddenLayers))
        return std::make_unique<Network>(candidate.map.source);
    return createMap(match, candidate.linearMap(), random);
}

} // namespace

ChannelNetwork::ChannelNetwork(const stage::Match &match, const Candidate &candidate, Random &random)
    : m_map(startingMap(match, candidate, random)),
      m_forward{candidate.source.top(candidate.source.trainingRows),
                candidate.target.top(candidate.target.trainingRows),
                gather(*candidate.source.working, sourceRows(candidate.allPairs())),
                gather(*candidate.target.working, targetRows(candidate.allPairs())), m_map->staysIsometric()},
      m_backward{m_forward.target, m_forward.source, m_forward.pairedTarget, m_forward.pairedSource}
{
    std::vector<ChannelSpec> specs = match.channels;
    if (candidate.allPairs().empty())
        std::erase_if(specs, isPaired);
    const bool blended =
        std::any_of(specs.begin(), specs.end(), isPaired) && !std::all_of(specs.begin(), specs.end(), isPaired);
    const double last = blended && !match.alpha ? automaticAlpha(m_forward) : match.alpha.value_or(0);
    const double first = match.firstAlpha.value_or(last);

    std::map<std::string, int> seen;
    for (const ChannelSpec &spec : specs) {
        const ChannelType &type = channelType(spec.type);
        const ChannelUse use = useOf(spec);
        const bool backward = use.direction == ChannelUse::Direction::Backward;
        std::vector<Pass *> route{backward ? &wayBack(match, candidate, random) : m_map.get()};
        if (type.role == ChannelRole::RoundTrip)
            route.push_back(backward ? m_map.get() : &wayBack(match, candidate, random));
        const auto weight = [=, factor = use.weight, paired = isPaired(spec)](double progress) {
            const double alpha = first == last ? last : first * std::pow(std::max(last, 1e-12) / first, progress);
            return factor * (!blended ? 1 : paired ? alpha : 1 - alpha);
        };
        m_channels.push_back({type.create(optionsOf(spec), backward ? m_backward : m_forward, random), route, weight});
        const std::string title = type.description.title + (backward ? ", back" : "");
        m_titles.push_back(++seen[title] == 1 ? title : concat(title, ' ', seen[title]));
    }
}

Pass &ChannelNetwork::wayBack(const stage::Match &match, const Candidate &candidate, Random &random)
{
    if (match.wayBack == stage::Match::WayBack::Decoder) {
        if (!m_decoder) {
            const MatrixView rows = candidate.source.top(probeRows);
            m_decoder = createMap(match, leastSquares(transformed(rows, m_map->chain()), rows, 1e-3), random);
        }
        return *m_decoder;
    }
    auto *linear = dynamic_cast<LinearMap *>(m_map.get());
    if (linear == nullptr || candidate.source.width() != candidate.target.width())
        throw Error("only a linear map between sides of one width has an inverse: give --way-back decoder");
    if (!m_inverse)
        m_inverse = std::make_unique<InverseMap>(*linear);
    return *m_inverse;
}

std::vector<TrainableMap *> ChannelNetwork::maps() const
{
    return m_decoder ? std::vector{m_map.get(), m_decoder.get()} : std::vector{m_map.get()};
}

} // namespace alignscope
