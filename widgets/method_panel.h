#pragma once

#include "core/align/problem.h"
#include "core/model/recipe.h"

#include <QWidget>

class QLabel;

namespace alignscope {

class OptionEditor;
class OptionForm;

/// The choice of method, and a form for the options of its recipe.
class MethodPanel : public QWidget
{
    Q_OBJECT

public:
    explicit MethodPanel(QWidget *parent = nullptr);

    /// A recipe can depend on the problem. What the user changed is kept where it still applies.
    void setProblem(const ProblemSize &size, bool generated);
    void setMethod(const std::string &name);
    void setSeed(std::int64_t seed);

    /// Throws OptionError if a field holds a wrong value.
    Recipe recipe() const;
    std::int64_t seed() const;

private:
    Recipe planned(const OptionValues &changes) const;
    void rebuild(const OptionValues &kept);

    ProblemSize m_size;
    bool m_generated = false;
    OptionEditor *m_method;
    QLabel *m_summary;
    OptionForm *m_form = nullptr;
};

} // namespace alignscope
