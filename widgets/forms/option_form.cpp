#include "widgets/forms/option_form.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QGridLayout>
#include <QToolButton>

namespace alignscope {
namespace {

QGridLayout *makeGrid()
{
    auto *grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(1, 1);
    return grid;
}

} // namespace

OptionForm::OptionForm(int labelWidth, QWidget *parent)
    : QWidget(parent), m_labelWidth(labelWidth), m_basic(makeGrid()), m_advanced(makeGrid()), m_unfold(new QToolButton)
{
    QWidget *advanced = widgetWith(m_advanced);
    setLayout(column({widgetWith(m_basic), m_unfold, advanced}, 6));
    advanced->hide();
    m_unfold->hide();
    m_unfold->setText("Advanced options");
    m_unfold->setObjectName("Advanced options");
    m_unfold->setCheckable(true);
    m_unfold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_unfold->setIcon(QIcon(":/icons/right.svg"));
    connect(m_unfold, &QToolButton::toggled, this, [this, advanced](bool open) {
        advanced->setVisible(open);
        m_unfold->setIcon(QIcon(open ? ":/icons/down.svg" : ":/icons/right.svg"));
    });
}

void OptionForm::add(const OptionSpec &spec, const std::optional<OptionValue> &initial, const QString &group,
                     std::optional<SliderRange> slider)
{
    // Several stages may share an option.
    if (std::any_of(m_entries.begin(), m_entries.end(),
                    [&](const Entry &entry) { return entry.editor->spec().name == spec.name; }))
        return;
    QGridLayout *grid = spec.advanced ? m_advanced : m_basic;
    if (spec.advanced) {
        m_unfold->show();
        if (group != std::exchange(m_lastGroup, group))
            grid->addWidget(makeLabel(group, "group"), grid->rowCount(), 0, 1, 2);
    }

    Entry entry{new OptionEditor(spec, slider), makeLabel({}, "problem", true),
                spec.checked(initial.value_or(spec.fallback))};
    const QString help = plainTooltip(QString::fromStdString(spec.help + "\n--" + spec.name));
    const int line = grid->rowCount();
    if (spec.type == OptionSpec::Type::Switch) {
        grid->addWidget(entry.editor, line, 0, 1, 2);
    } else {
        QLabel *label = entry.label = makeLabel(QString::fromStdString(spec.label));
        label->setToolTip(help);
        label->setFixedWidth(m_labelWidth);
        grid->addWidget(label, line, 0);
        grid->addWidget(entry.editor, line, 1);
    }
    grid->addWidget(entry.problem, line + 1, 0, 1, 2);
    entry.problem->hide();
    entry.editor->setToolTip(help);
    entry.editor->setValue(entry.initial);
    connect(entry.editor, &OptionEditor::edited, this, [this, entry] {
        entry.problem->setText(entry.editor->problem());
        entry.problem->setVisible(!entry.editor->problem().isEmpty());
        Q_EMIT edited(entry.editor->objectName());
    });
    m_entries.push_back(entry);
}

void OptionForm::addAll(const OptionSpecs &specs)
{
    for (const OptionSpec &spec : specs)
        add(spec);
}

void OptionForm::addAdvanced(const QString &heading, QWidget *widget)
{
    m_unfold->show();
    for (QWidget *line : std::initializer_list<QWidget *>{makeLabel(heading, "group"), widget})
        m_advanced->addWidget(line, m_advanced->rowCount(), 0, 1, 2);
}

void OptionForm::showAdvanced()
{
    m_unfold->setChecked(true);
}

void OptionForm::setOptionVisible(std::string_view name, bool visible)
{
    for (const Entry &entry : m_entries) {
        if (entry.editor->spec().name != name)
            continue;
        entry.editor->setVisible(visible);
        if (entry.label != nullptr)
            entry.label->setVisible(visible);
    }
}

OptionValues OptionForm::changes() const
{
    OptionValues values;
    for (const Entry &entry : m_entries) {
        if (entry.editor->value() != entry.initial)
            values[entry.editor->spec().name] = entry.editor->value();
    }
    return values;
}

void OptionForm::setChanges(const OptionValues &values)
{
    for (const Entry &entry : m_entries) {
        const auto found = values.find(entry.editor->spec().name);
        entry.editor->setValue(found != values.end() ? found->second : entry.initial);
        entry.problem->hide();
    }
}

QString OptionForm::problem() const
{
    for (const Entry &entry : m_entries) {
        if (!entry.editor->problem().isEmpty())
            return entry.editor->problem();
    }
    return {};
}

} // namespace alignscope
