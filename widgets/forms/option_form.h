#pragma once

#include "widgets/forms/option_editor.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace alignscope {

/// A form made from options' descriptions. Advanced options are folded away, and a wrong value says so under its field.
class OptionForm : public QWidget
{
    Q_OBJECT

public:
    /// All labels have one width, which keeps the fields of the basic and the advanced options in line.
    explicit OptionForm(int labelWidth = 134, QWidget *parent = nullptr);

    /// `initial` takes the place of the description's default. Advanced options of one `group` stand under its name.
    void add(const OptionSpec &spec, const std::optional<OptionValue> &initial = {}, const QString &group = {},
             std::optional<SliderRange> slider = {});
    void addAll(const OptionSpecs &specs);
    /// Puts any widget under the advanced options, below a heading.
    void addAdvanced(const QString &heading, QWidget *widget);
    void showAdvanced();
    /// An option that is hidden keeps its value.
    void setOptionVisible(std::string_view name, bool visible);

    /// The options that differ from their initial values.
    OptionValues changes() const;
    /// Sets these, and the others back to their initial values. Names that the form lacks are ignored. Emits nothing.
    void setChanges(const OptionValues &values);
    /// The first wrong field's message, or nothing.
    QString problem() const;

Q_SIGNALS:
    void edited(const QString &name);

private:
    struct Entry
    {
        OptionEditor *editor;
        QLabel *problem;
        OptionValue initial;
        QLabel *label = nullptr; ///< A switch has none.
    };

    int m_labelWidth;
    std::vector<Entry> m_entries;
    QGridLayout *m_basic;
    QGridLayout *m_advanced;
    QToolButton *m_unfold;
    QString m_lastGroup;
};

} // namespace alignscope
