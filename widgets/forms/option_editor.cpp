#include "widgets/forms/option_editor.h"

#include "core/data/error.h"
#include "widgets/common/builders.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLineEdit>
#include <QSlider>
#include <QStandardItemModel>

#include <cmath>

namespace alignscope {

OptionEditor::OptionEditor(OptionSpec spec, std::optional<SliderRange> slider, QWidget *parent)
    : QWidget(parent), m_spec(std::move(spec)), m_range(slider.value_or(SliderRange()))
{
    const QString label = QString::fromStdString(m_spec.label);
    setObjectName(QString::fromStdString(m_spec.name));
    if (m_spec.type == OptionSpec::Type::Switch) {
        setLayout(row({m_box = new QCheckBox(label)}));
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) { accept(on); });
    } else if (m_spec.type == OptionSpec::Type::Choice) {
        setLayout(row({m_choices = makeChoice({}, {})}));
        for (const std::string &choice : m_spec.choices)
            m_choices->addItem(QString::fromStdString(choice));
        m_choices->setMaxVisibleItems(24);
        m_choices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(m_choices, &QComboBox::textActivated, this,
                [this](const QString &text) { accept(text.toStdString()); });
    } else {
        auto *layout = row({m_field = new QLineEdit}, 8);
        setLayout(layout);
        m_field->setPlaceholderText(m_spec.allowsAuto() ? "auto" : "");
        connect(m_field, &QLineEdit::textEdited, this, [this](const QString &text) {
            accept(text.trimmed().isEmpty() && m_spec.allowsAuto() ? "auto" : text.trimmed().toStdString());
            moveSlider();
        });
        if (slider) {
            layout->insertWidget(0, m_slider = new QSlider(Qt::Horizontal), 1);
            m_field->setFixedWidth(62);
            m_slider->setRange(0, m_range.step > 0 ? qRound((m_range.high - m_range.low) / m_range.step) : 120);
            connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
                accept(valueAt(position));
                m_field->setText(QString::fromStdString(optionText(m_value)));
            });
        }
    }
    for (QWidget *control : findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        control->setAccessibleName(label);
        control->setFocusPolicy(Qt::StrongFocus);
        control->installEventFilter(this);
    }
    setValue(m_spec.fallback);
}

void OptionEditor::addHeading(const QString &heading, const std::string &firstChoice)
{
    auto *item = new QStandardItem(heading);
    QFont bold;
    bold.setWeight(QFont::DemiBold);
    item->setFont(bold);
    item->setFlags(Qt::NoItemFlags);
    item->setForeground(QColor(0x72, 0x7e, 0x8e));
    item->setBackground(QColor(128, 140, 160, 40));
    static_cast<QStandardItemModel *>(m_choices->model())
        ->insertRow(m_choices->findText(QString::fromStdString(firstChoice)), item);
}

bool OptionEditor::eventFilter(QObject *watched, QEvent *event)
{
    // Scrolling through a form must not change what passes under the pointer.
    if (event->type() != QEvent::Wheel || qobject_cast<QWidget *>(watched)->hasFocus())
        return false;
    event->ignore();
    return true;
}

void OptionEditor::setValue(const OptionValue &value)
{
    m_value = m_spec.checked(value);
    m_problem.clear();
    const QString text = QString::fromStdString(optionText(m_value));
    if (m_box != nullptr)
        m_box->setChecked(std::get<bool>(m_value));
    if (m_choices != nullptr)
        m_choices->setCurrentText(text);
    if (m_field != nullptr) {
        m_field->setText(std::holds_alternative<Auto>(m_value) ? QString() : text);
        setRole(m_field, "");
    }
    moveSlider();
}

void OptionEditor::accept(const OptionValue &value)
{
    try {
        m_value = m_spec.checked(value);
        m_problem.clear();
    } catch (const OptionError &) {
        m_problem = QString::fromStdString(m_spec.label + " must be " + m_spec.allowedText() + '.');
    }
    if (m_field != nullptr)
        setRole(m_field, m_problem.isEmpty() ? "" : "wrong");
    Q_EMIT edited();
}

double OptionEditor::valueAt(int position) const
{
    if (m_range.step > 0)
        return QString::number(m_range.low + position * m_range.step, 'g', 6).toDouble();
    if (position == 0 && m_spec.minimum == 0)
        return 0;
    const double exact =
        m_range.low * std::pow(m_range.high / m_range.low, position / static_cast<double>(m_slider->maximum()));
    const double round = QString::number(exact, 'g', 2).toDouble();
    return m_spec.type == OptionSpec::Type::Integer ? std::round(round) : round;
}

void OptionEditor::moveSlider()
{
    if (m_slider == nullptr)
        return;
    const double value = QString::fromStdString(optionText(m_value)).toDouble();
    int position = 0;
    while (position < m_slider->maximum() && valueAt(position) < value)
        ++position;
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(position);
}

} // namespace alignscope
