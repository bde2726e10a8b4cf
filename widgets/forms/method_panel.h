#pragma once

#include "core/align/run_spec.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace alignscope {

class OptionForm;

/// Whether it is one of the papers' variants and baselines, which the Experiments page lists.
bool isPaperMethod(const std::string &name);

/// The choice of method or recipe, and a form for its options. A paper's method is listed only once it has been set.
class MethodPanel : public QWidget
{
    Q_OBJECT

public:
    explicit MethodPanel(QWidget *parent = nullptr);

    /// A recipe can depend on the problem. What the user changed is kept where it still applies.
    void setProblem(const ProblemSize &size, bool generated);
    /// Takes its method or recipe, and its options. Throws OptionError for a wrong one.
    void setSpec(const RunSpec &spec);

    /// Without corrections or a pair file. A wrong field has its last valid value.
    RunSpec spec() const;
    /// What is wrong with a field, or nothing.
    QString problem() const;

Q_SIGNALS:
    void recipeWanted();

private:
    void rebuild(const OptionValues &kept);
    OptionValues stageOptions() const;

    ProblemSize m_size;
    bool m_generated = false;
    RunSpec m_choice; ///< Without options.
    Recipe m_planned;
    QComboBox *m_method;
    QLabel *m_summary;
    OptionForm *m_form = nullptr;
    QLineEdit *m_stageOptions = nullptr; ///< In that form. Holds words such as "refine.rounds=5".
};

} // namespace alignscope
