#include "core/join/batch_join.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/join/batch_reports.h"
#include "core/judge/choice.h"
#include "core/model/space_record.h"

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

/// A chain for each batch that trains.
using Fields = std::vector<Chain>;

/// A later part is fitted to this many rows in all. More make the map's file larger.
constexpr Index mostAnchors = 4000;

/// Parts that come to meet each other share the risk of a wrong move, so their cells are held back less than a map's.
constexpr FieldSettings ofField{.cellPrior = 6};

Index rowsToLeaveOut(const FieldPart &part)
{
    return std::min<Index>(part.rows.rows() / 4, 200);
}

/// Trains the candidates, which are doing nothing, a shift and a field for each batch, and lets the judge choose.
class BatchJoin
{
public:
    BatchJoin(std::vector<Batch> &batches, const JoinResult *onto, Random &random, JoinObserver &observer)
        : m_batches(batches), m_onto(onto), m_random(random), m_observer(observer)
    {
        for (Batch &batch : batches) {
            if (batch.whyUnmoved.empty())
                m_training.push_back(batch.training);
        }
        if (m_training.size() < 2 || std::ranges::none_of(m_training, &FieldPart::moves))
            m_training.clear();
        m_fields.resize(m_training.size());
    }

    /// Returns the candidates' scores.
    std::vector<CandidateScore> run()
    {
        if (m_training.empty())
            return {};
        std::vector<MatrixView> rows;
        rows.reserve(m_training.size());
        for (const FieldPart &part : m_training)
            rows.emplace_back(part.rows);
        const FieldSpace space(rows);
        crossGaps(space);

        std::vector<FieldPart> reduced = m_training;
        for (FieldPart &part : reduced) {
            part.rows.conservativeResize(part.rows.rows() - rowsToLeaveOut(part), Eigen::NoChange);
            part.groups.resize(part.groups.empty() ? 0 : part.rows.rows());
        }
        // A large batch does not miss the rows that are left out.
        const bool trainsAgain =
            std::ranges::any_of(reduced, [](const FieldPart &part) { return part.moves && part.rows.rows() < 2000; });
        std::vector<Fields> candidates{m_fields};
        assess("nothing", candidates.back(), space);
        const Fields field = train(reduced, space, ofField, {0, trainsAgain ? 0.5 : 0.9}, [&](const Fields &shift) {
            assess("shift", candidates.emplace_back(shift), space);
        });
        assess("field", candidates.emplace_back(field), space);

        const size_t winner = winnerOf(m_assessments);
        m_fields = candidates[winner];
        if (trainsAgain && winner > 0)
            train(m_training, space, winner == 1 ? FieldSettings{0, 8} : ofField, {0.5, 0.9}, {});
        return scoresOf(m_assessments, winner);
    }

    /// As far as the training has come.
    SharedSpace space(bool whole) const
    {
        SharedSpace shared;
        auto field = m_fields.begin();
        for (const Batch &batch : m_batches) {
            const Chain into = batch.whyUnmoved.empty() && field != m_fields.end() ? *field++ : Chain();
            if (batch.isOld()) {
                shared.parts.push_back(m_onto->space.part(batch.name));
                continue;
            }
            SpacePart &part = shared.parts.emplace_back(SpacePart{batch.name, batch.sample.cols(), into, {}});
            if (!whole)
                continue;
            const Index anchors =
                batch.whyUnmoved.empty() ? std::max<Index>(100, mostAnchors / std::ssize(m_batches)) : 0;
            part.back = inverseField(batch.sample, into);
            part.anchors = transformed(leading(batch.training.rows, anchors), into);
            part.groupsOfAnchors = batch.groupNames;
            part.groupsOfAnchors.resize(std::min<size_t>(batch.groupNames.size(), part.anchors.rows()));
        }
        return shared;
    }

private:
    struct Span
    {
        double from;
        double to;
    };

    /// Batches that lie too far apart to feel each other start together if they have one shape.
    void crossGaps(const FieldSpace &space)
    {
        const auto anchor = std::ranges::max_element(
            m_training, {}, [](const FieldPart &part) { return std::pair(!part.moves, part.rows.rows()); });
        std::vector<RowVector> shifts;
        RowVector mean = RowVector::Zero(anchor->rows.cols());
        for (const FieldPart &part : m_training) {
            const bool isFree = part.moves && part.groups.empty() && &part != &*anchor;
            shifts.push_back(isFree ? shiftAcrossGap(part.rows, anchor->rows, space, m_random) : RowVector());
            if (shifts.back().size() > 0 && anchor->moves)
                mean += shifts.back() / static_cast<float>(m_training.size());
        }
        if (std::ranges::all_of(shifts, [](const RowVector &shift) { return shift.size() == 0; }))
            return;
        // Without a reference they meet in the middle.
        for (size_t place = 0; place < shifts.size(); ++place)
            m_training[place].start = shifts[place].size() > 0 ? RowVector(shifts[place] - mean) : RowVector(-mean);
    }

    Fields train(const std::vector<FieldPart> &parts, const FieldSpace &space, const FieldSettings &settings, Span span,
                 std::function<void(const Fields &)> onShift)
    {
        return trainFields(parts, space, settings, m_random,
                           [&](double fraction, const Fields &fields, double imbalance) {
                               m_fields = fields;
                               m_report.stage = fraction <= shareForShift || settings.cells == 0 ? "Shift" : "Field";
                               m_report.stage += span.from > 0 ? ", on all rows" : "";
                               m_report.progress = span.from + (span.to - span.from) * fraction;
                               m_report.losses = {{"Imbalance", imbalance}};
                               ++m_report.step;
                               if (m_observer.wantsSnapshot())
                                   m_observer.spaceChanged(this->space(false));
                               m_observer.stepped(m_report);
                               WorkScope::current().checkpoint();
                               if (fraction >= shareForShift && onShift)
                                   std::exchange(onShift, {})(shiftsOf(fields));
                           });
    }

    /// Until its cells differ, a field is its last step less its first.
    static Fields shiftsOf(Fields fields)
    {
        for (Chain &field : fields) {
            if (field.size() > 1)
                field = {Transform::shift(field.front().values + field.back().values)};
        }
        return fields;
    }

    /// On the rows that are left out of each batch, against the others' training rows.
    void assess(const char *name, const Fields &fields, const FieldSpace &space)
    {
        constexpr Index densityRows = 800;
        const Index share = std::max<Index>(30, 1500 / std::ssize(m_training));
        std::vector<Matrix> own(m_training.size());
        std::vector<Matrix> heldOut(m_training.size());
        for (size_t place = 0; place < own.size(); ++place) {
            const Matrix &rows = m_training[place].rows;
            const Index count = rowsToLeaveOut(m_training[place]);
            own[place] =
                space.placed(transformed(rows.topRows(std::min(densityRows, rows.rows() - count)), fields[place]));
            heldOut[place] = space.placed(transformed(rows.bottomRows(count), fields[place]));
        }
        std::vector<Matrix> imbalances(own.size());
        parallelFor(std::ssize(own), [&](Index place, int) {
            imbalances[place] =
                imbalanceAt(heldOut[place], own[place], othersThan(own, place, 2 * share), space.variance);
        });
        Assessment &assessment = m_assessments.emplace_back(Assessment{name, true});
        assessment.overlap = Overlap{{stacked(imbalances).col(0), {}}};
        m_report.candidates =
            std::make_shared<const std::vector<CandidateScore>>(scoresOf(m_assessments, winnerOf(m_assessments)));
    }

    const std::vector<Batch> &m_batches;
    const JoinResult *m_onto;
    Random &m_random;
    JoinObserver &m_observer;
    std::vector<FieldPart> m_training;
    Fields m_fields;
    Assessments m_assessments;
    StepReport m_report;
};

} // namespace

void joinBatches(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, JoinObserver &observer,
                 JoinResult &result)
{
    result.dimensionNames = onto != nullptr ? onto->dimensionNames : parts.pool.sets().front()->dimensionNames();
    const SpaceRecord first{"the first part", 1, result.dimensionNames};
    for (const EmbeddingSetPtr &set : parts.pool.sets()) {
        const SpaceMatch match =
            matchSpace({first, first}, Side::Source, set->name(), set->dimensionNames(), set->vectors());
        result.warnings.insert(result.warnings.end(), match.warnings.begin(), match.warnings.end());
    }
    Random random(settings.seed);
    std::vector<Batch> batches = batchesOf(parts, settings, onto, random, result.warnings);
    BatchJoin training(batches, onto, random, observer);
    try {
        result.verdict.candidates = training.run();
        result.space = training.space(true);
        observer.spaceChanged(result.space);
        reportOnBatches(batches, parts.pool, onto, random, result);
    } catch (const Cancelled &) {
        const WorkScope unstoppable(std::stop_token{});
        result.stopped = true;
        result.space = training.space(true);
        result.verdict = {};
        result.parts.clear();
        for (const Batch &batch : batches)
            result.parts.push_back({batch.name, batch.rows});
    }
    result.verdict.sameFeatures = true;
}

} // namespace alignscope
