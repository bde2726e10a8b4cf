#include "widgets/forms/join_form.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QComboBox>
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
      m_files(makeLabel("One table with a column of batches, or a file for each batch.", "hint", true)),
      m_reading(makeButton("How it is read…", {}, "link")), m_by(makeChoice("Batches", {})),
      m_reference(makeChoice("Reference", {})), m_check(makeChoice("Column to check", {})),
      m_groups(makeChoice("Column of groups", {})), m_controlColumn(makeChoice("Column of controls", {})),
      m_controlValue(makeChoice("Value of controls", {})),
      m_fields(widgetWith(column(
          {namedField("Batches", "by", m_by), namedField("Stays where it is", "reference", m_reference),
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
    connect(m_controlColumn, &QComboBox::activated, this, &JoinForm::offerControls);
}

void JoinForm::showFiles(const JoinFiles &files, const std::vector<EmbeddingSetPtr> &sets)
{
    m_first = sets.front();
    Index rows = 0;
    for (const EmbeddingSetPtr &set : sets)
        rows += set->rows();
    m_files->setText(plainText(concat(files.paths.front().filename().string(),
                                      sets.size() > 1 ? " and " + counted(std::ssize(sets) - 1, "other file") : ""))
                     + '\n' + plainText(concat(counted(rows, "row"), " × ", m_first->dimensions())));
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
            m_settings.features,
            m_settings.seed};
}

void JoinForm::setSettings(const JoinSettings &settings)
{
    m_settings = settings;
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
