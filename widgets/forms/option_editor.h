#pragma once

#include "core/model/options.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSlider;

namespace alignscope {

/// The stretch of an option's range that a slider covers.
struct SliderRange
{
    double low = 0;
    double high = 1;
    double step = 0; ///< With 0 the slider is logarithmic, in round numbers, and its very start is the option's minimum
                     ///< if that is 0.
};

/// The control for one option, made from its description.
class OptionEditor : public QWidget
{
    Q_OBJECT

public:
    OptionEditor(OptionSpec spec, std::optional<SliderRange> slider, QWidget *parent = nullptr);

    const OptionSpec &spec() const { return m_spec; }
    /// The last valid one.
    const OptionValue &value() const { return m_value; }
    /// Without emitting edited().
    void setValue(const OptionValue &value);
    /// What is wrong with the text in the field, or nothing.
    const QString &problem() const { return m_problem; }
    /// For a choice: a heading in its list, above that item.
    void addHeading(const QString &heading, const std::string &firstChoice);

Q_SIGNALS:
    void edited();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void accept(const OptionValue &value);
    double valueAt(int position) const;
    void moveSlider();

    OptionSpec m_spec;
    OptionValue m_value;
    QString m_problem;
    SliderRange m_range;
    QCheckBox *m_box = nullptr;
    QComboBox *m_choices = nullptr;
    QLineEdit *m_field = nullptr;
    QSlider *m_slider = nullptr;
};

} // namespace alignscope
