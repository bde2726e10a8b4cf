#include "app/gui/align/colour_controller.h"

#include "widgets/clouds/cloud_view.h"
#include "widgets/common/builders.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"

#include <QComboBox>

namespace alignscope {
namespace {

constexpr QLatin1StringView columnKeyPrefix("column:");

} // namespace

ColourController::ColourController(Session &session, CloudView &view)
    : m_session(session), m_view(view), m_choice(makeChoice("Colour by", {})), m_jobs(session.pool(), Lane::Analysis)
{
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(8);
    m_choice->setMaxVisibleItems(24);
    const auto recolourIfAmong = [this](const QStringList &keys) {
        return [this, keys] {
            if (keys.contains(m_choice->currentData().toString()))
                recolour();
        };
    };
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this] { choose(m_choice->currentData().toString()); });
    connect(&session, &Session::currentChanged, this, recolourIfAmong({"correctness", "confidence", "hubness"}));
    connect(&session.history(), &RunHistory::scoresChanged, this, recolourIfAmong({"correctness"}));
    connect(&m_jobs, &JobQueue::failed, this, &ColourController::failed);
    listChoices();
}

void ColourController::listChoices()
{
    const QSignalBlocker quiet(m_choice);
    const DatasetPtr &data = m_session.data();
    m_choice->clear();
    if (!m_automaticKey.isEmpty())
        m_choice->addItem("Automatic", "automatic");
    m_choice->addItem("Side", "side");
    m_choice->addItem("Own regions", "region");
    QStringList names = data ? columnNames(*data->problem.source) + columnNames(*data->problem.target) : QStringList();
    names.removeDuplicates();
    for (const QString &name : names)
        m_choice->addItem(name, columnKeyPrefix + name);
    if (m_transfer)
        m_choice->addItem("Transferred " + plainText(m_transfer->values.name()), "transfer");
    m_choice->addItem(!data || data->problem.source->holdsWords() ? "Frequency" : "Row order", "frequency");
    m_choice->addItem("Right or wrong", "correctness");
    m_choice->addItem("Confidence", "confidence");
    m_choice->addItem("Hubness", "hubness");
    chooseKey(*m_choice, m_wantedKey);
}

void ColourController::showData()
{
    m_transfer.reset();
    listChoices();
    show(colourBySide(m_session.data()->problem));
    recolour();
}

void ColourController::setTransfer(std::shared_ptr<const Transfer> transfer)
{
    m_transfer = std::move(transfer);
    listChoices();
    if (m_wantedKey == "transfer")
        recolour();
}

void ColourController::offerAutomatic()
{
    m_automaticKey = "side";
    m_wantedKey = "automatic";
    m_choice->setAccessibleName("Colour the atlas by");
    m_choice->setObjectName("Colour the atlas by");
    listChoices();
}

void ColourController::setAutomaticKey(const QString &key)
{
    if (std::exchange(m_automaticKey, key) != key && m_wantedKey == "automatic")
        choose(m_wantedKey);
}

void ColourController::choose(const QString &key)
{
    m_wantedKey = key;
    const QSignalBlocker quiet(m_choice);
    if (!chooseKey(*m_choice, key))
        chooseKey(*m_choice, "side");
    m_view.edit().hiddenEntries.clear();
    recolour();
}

void ColourController::chooseByName(const QString &name)
{
    for (const QString &key : {QString(columnKeyPrefix + name), name}) {
        if (m_choice->findData(key) >= 0) {
            choose(key);
            return;
        }
    }
    std::vector<std::string> names;
    for (int index = 0; index < m_choice->count(); ++index) {
        const QString key = m_choice->itemData(index).toString();
        names.push_back(key.mid(key.startsWith(columnKeyPrefix) ? columnKeyPrefix.size() : 0).toStdString());
    }
    throw Error(
        concat("there is no column or colouring ", inQuotes(name.toStdString()), ". Choose from ", join(names, ", ")));
}

void ColourController::show(Colouring colouring)
{
    CloudScene &scene = m_view.edit();
    // What the user hid stays hidden while the same entries are only counted anew.
    if (!scene.colouring || scene.colouring->entries.size() != colouring.entries.size())
        scene.hiddenEntries.clear();
    scene.colouring = std::make_shared<const Colouring>(std::move(colouring));
}

std::function<Colouring()> ColourController::slowColouring(const QString &key) const
{
    const DatasetPtr data = m_session.data();
    const StudyPtr study = m_session.currentStudy();
    if (key.startsWith(columnKeyPrefix)) {
        return [data, name = key.mid(columnKeyPrefix.size())] {
            return colourByColumn(
                {columnShownAs(*data->problem.source, name), columnShownAs(*data->problem.target, name)});
        };
    }
    if (key == "region")
        return [data] { return colourByOwnRegions(*data->problem.source); };
    if (key == "transfer") {
        return [data, transfer = m_transfer] {
            return colourByColumn({&transfer->values, data->problem.target->column(transfer->values.name())});
        };
    }
    if (study && key == "confidence")
        return [study] {
            return colourByConfidence(study->candidates(),
                                      termsFor(*study->problem().source, *study->problem().target));
        };
    if (study && key == "hubness")
        return [study] { return colourByHubness(study->hubness()); };
    return {};
}

void ColourController::recolour()
{
    const DatasetPtr &data = m_session.data();
    if (!data)
        return;
    const QString key = m_choice->currentData() == "automatic" ? m_automaticKey : m_choice->currentData().toString();
    const Scores *scores = m_session.current() ? m_session.history().scoresOf(m_session.current()->number) : nullptr;
    const std::function<Colouring()> compute = slowColouring(key);
    m_jobs.cancel();
    if (key == "side")
        show(colourBySide(data->problem));
    else if (key == "frequency")
        show(colourByFrequency(data->problem));
    else if (key == "correctness" && data->test.pairs.empty())
        show(withoutColours("Right and wrong need a test file"));
    else if (key == "correctness" && scores != nullptr)
        show(colourByCorrectness(data->test, *scores));
    else
        show(withoutColours(compute || m_session.current() ? "Working out the colours…"
                                                           : "These colours come when a run has finished"));
    if (compute)
        m_jobs.restart(
            [=, this](const JobQueue::Reply &reply) { reply([this, colouring = compute()] { show(colouring); }); });
}

} // namespace alignscope
