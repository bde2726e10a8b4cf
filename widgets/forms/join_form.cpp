#include "widgets/forms/join_form.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QRegularExpression>

namespace alignscope {
namespace {

void offerNames(QComboBox &box, const QString &none, const std::vector<std::string> &names)
{
    box.clear();
    if (!none.isEmpty())
        box.addItem(none, QByteArray());
    for (const std::string &name : names)
        box.addItem(plainText(name), QByteArray::fromStdString(name));
}

std::string chosenName(const QComboBox &box)
{
    return box.currentData().toByteArray().toStdString();
}

/// One that is not on offer, such as two columns at once, is added.
void chooseName(QComboBox &box, const std::string &name)
{
    const QByteArray bytes = QByteArray::fromStdString(name);
    if (box.findData(bytes) < 0 && !name.empty())
        box.addItem(plainText(name), bytes);
    box.setCurrentIndex(std::max(0, box.findData(bytes)));
}

QWidget *namedField(const QString &title, const char *option, QWidget *field)
{
    field->setToolTip(plainTooltip(QString::fromStdString(findOption(describeOptions<JoinSettings>(), option)->help)));
    return widgetWith(column({makeLabel(title, "lead"), field}, 3));
}

} // namespace

JoinForm::JoinForm(QWidget *parent)
    : QWidget(parent),
      m_files(
          makeLabel("One table with a column of batches, or a file for each part, such as a language.", "hint", true)),
      m_reading(makeButton("How it is read…", {}, "link")), m_by(makeChoice("Batches", {})),
      m_reference(makeChoice("Reference", {})), m_check(makeChoice("Column to check", {})),
      m_groups(makeChoice("Column of groups", {})), m_controlColumn(makeChoice("Column of controls", {})),
      m_controlValue(makeChoice("Value of controls", {})),
      m_features(makeChoice("Features", {"Let the data decide", "The same in all parts", "Different"})),
      m_identical(new QCheckBox("Shared labels are pairs")), m_addPairs(makeButton("Add known pairs", {}, "link")),
      m_clearPairs(makeButton({}, {}, "link")),
      m_fields(widgetWith(column(
          {namedField("Batches", "by", m_by), namedField("Features", "features", m_features), m_identical, m_addPairs,
           m_clearPairs, namedField("Stays where it is", "reference", m_reference),
           namedField("Check that this survives", "check", m_check), namedField("Known groups", "groups", m_groups),
           namedField("Learn only from controls", "controls", widgetWith(row({m_controlColumn, m_controlValue}, 6)))},
          10)))
{
    QPushButton *open = makeButton("Open files…");
    setLayout(column({open, m_files, m_reading, m_fields}, 8));
    for (QComboBox *box : findChildren<QComboBox *>())
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_reading->hide();
    m_fields->hide();
    connect(open, &QPushButton::clicked, this, &JoinForm::filesWanted);
    connect(m_reading, &QPushButton::clicked, this, &JoinForm::readingWanted);
    connect(m_by, &QComboBox::activated, this, &JoinForm::batchesChanged);
    connect(m_features, &QComboBox::activated, this, &JoinForm::batchesChanged);
    connect(m_identical, &QCheckBox::clicked, this, &JoinForm::batchesChanged);
    connect(m_addPairs, &QPushButton::clicked, this, &JoinForm::askForPairs);
    connect(m_clearPairs, &QPushButton::clicked, this, [this] {
        m_pairs.clear();
        showPairs();
        Q_EMIT batchesChanged();
    });
    connect(m_controlColumn, &QComboBox::activated, this, &JoinForm::offerControls);
}

void JoinForm::showFiles(const JoinFiles &files, const std::vector<EmbeddingSetPtr> &sets)
{
    m_first = sets.front();
    m_pairs = files.pairs;
    showPairs();
    Index rows = 0;
    for (const EmbeddingSetPtr &set : sets)
        rows += set->rows();
    m_files->setText(plainText(concat(files.paths.front().filename().string(),
                                      sets.size() > 1 ? " and " + counted(std::ssize(sets) - 1, "other file") : ""))
                     + '\n'
                     + plainText(sets.size() > 1 ? counted(rows, "row")
                                                 : concat(counted(rows, "row"), " × ", m_first->dimensions())));
    std::vector<std::string> names;
    std::string likeliest;
    static const QRegularExpression batchLike("batch|donor|sample|run|plate|site|day|dataset",
                                              QRegularExpression::CaseInsensitiveOption);
    for (const Column &column : m_first->columns()) {
        if (column.holdsFractions())
            continue;
        names.push_back(column.name());
        if (sets.size() == 1 && likeliest.empty() && column.kind() == Column::Kind::Category
            && plainText(column.name()).contains(batchLike))
            likeliest = column.name();
    }
    offerNames(*m_by, sets.size() > 1 ? "One for each file" : "Choose a column", names);
    for (QComboBox *box : {m_check, m_groups, m_controlColumn})
        offerNames(*box, "None", names);
    offerNames(*m_reference, "None: all move", {});
    setSettings({.by = likeliest});
    m_reading->show();
    m_fields->show();
}

void JoinForm::showParts(const Parts &parts)
{
    const std::string reference = chosenName(*m_reference);
    std::vector<std::string> names(parts.all.size());
    std::ranges::transform(parts.all, names.begin(), &Part::name);
    offerNames(*m_reference, "None: all move", names);
    if (std::ranges::count(names, reference) > 0)
        chooseName(*m_reference, reference);
    m_parts = std::move(names);
    m_addPairs->setEnabled(m_parts.size() > 1);
}

void JoinForm::askForPairs()
{
    QMenu menu;
    std::optional<PairFile> chosen;
    for (const std::string &source : m_parts) {
        QMenu *targets = menu.addMenu("From " + plainText(source).replace('&', "&&"));
        for (const std::string &target : m_parts) {
            if (target != source)
                targets->addAction("to " + plainText(target).replace('&', "&&") + "…", this,
                                   [&] { chosen = {source, target, {}}; });
        }
    }
    menu.exec(m_addPairs->mapToGlobal(m_addPairs->rect().bottomLeft()));
    if (!chosen)
        return;
    chosen->path = toPath(QFileDialog::getOpenFileName(this, "Open the known pairs"));
    if (chosen->path.empty())
        return;
    m_pairs.push_back(*chosen);
    showPairs();
    Q_EMIT batchesChanged();
}

void JoinForm::showPairs()
{
    m_clearPairs->setText(plainText("Remove " + counted(std::ssize(m_pairs), "list") + " of pairs"));
    m_clearPairs->setVisible(!m_pairs.empty());
}

void JoinForm::offerControls()
{
    const Column *column =
        chosenName(*m_controlColumn).empty() ? nullptr : m_first->column(chosenName(*m_controlColumn));
    std::vector<std::string> values =
        column != nullptr ? column->groupedByValue(200).names : std::vector<std::string>();
    std::erase_if(values, [](const std::string &value) { return value == "(other)" || value == "(missing)"; });
    offerNames(*m_controlValue, {}, values);
    m_controlValue->setVisible(column != nullptr);
}

JoinSettings JoinForm::settings() const
{
    const std::string column = chosenName(*m_controlColumn);
    return {chosenName(*m_by),
            chosenName(*m_reference),
            column.empty() ? "" : column + '=' + chosenName(*m_controlValue),
            chosenName(*m_groups),
            chosenName(*m_check),
            static_cast<JoinSettings::Features>(m_features->currentIndex()),
            m_settings.seed,
            m_identical->isChecked()};
}

void JoinForm::setSettings(const JoinSettings &settings)
{
    m_settings = settings;
    m_features->setCurrentIndex(static_cast<int>(settings.features));
    m_identical->setChecked(settings.identical);
    chooseName(*m_by, settings.by);
    chooseName(*m_reference, settings.reference);
    chooseName(*m_check, settings.check);
    chooseName(*m_groups, settings.groups);
    const size_t sign = settings.controls.find('=');
    chooseName(*m_controlColumn, settings.controls.substr(0, sign));
    offerControls();
    if (sign != std::string::npos)
        chooseName(*m_controlValue, settings.controls.substr(sign + 1));
}

} // namespace alignscope
