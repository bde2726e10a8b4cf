#include "widgets/forms/method_panel.h"

#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/workflow/dataset.h"
#include "widgets/common/builders.h"
#include "widgets/forms/option_editor.h"
#include "widgets/forms/option_form.h"
#include "widgets/plots/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <utility>

namespace alignscope {

MethodPanel::MethodPanel(QWidget *parent)
    : QWidget(parent), m_method(new OptionEditor(methodOption(), {})), m_summary(makeLabel({}, "hint", true))
{
    QPushButton *recipe = makeButton("Recipe file…", {}, "link");
    connect(recipe, &QPushButton::clicked, this, &MethodPanel::recipeWanted);
    setLayout(column({holding(row({makeLabel("Method", "title"), nullptr, recipe})), m_method, m_summary}, 8));
    connect(m_method, &OptionEditor::edited, this, [this] {
        OptionValues kept = m_form->changes();
        std::erase_if(kept, [](const auto &option) { return findOption(runSpecOptions(), option.first) == nullptr; });
        setSpec({optionText(m_method->value()), kept});
    });
    rebuild({});
}

void MethodPanel::setProblem(const ProblemSize &size, bool generated)
{
    m_size = size;
    m_generated = generated;
    rebuild(m_form->changes());
}

void MethodPanel::setSpec(const RunSpec &spec)
{
    m_method->setValue(spec.method);
    m_choice = {spec.method, {}, {}, spec.recipe, spec.recipeFile};
    rebuild(spec.options);
}

void MethodPanel::rebuild(const OptionValues &kept)
{
    const Recipe recipe = recipeFor(m_choice, m_size, m_generated);
    for (const Method &method : methods()) {
        if (method.name == recipe.name)
            m_summary->setText(QString::fromStdString(method.summary));
    }
    if (m_choice.recipe)
        m_summary->setText("The recipe in " + theme::plain(m_choice.recipeFile.filename().string())
                           + " runs, until you choose a method.");

    if (recipe != std::exchange(m_planned, recipe)) {
        delete m_form;
        layout()->addWidget(m_form = new OptionForm);
        for (const auto &[description, values] : optionGroups(recipe)) {
            for (OptionSpec option : description->options) {
                // Whoever leaves the method to the program wants no choice of its stages' options, beyond the effort.
                option.advanced = option.advanced || (recipe.name == "auto" && option.name != "effort");
                m_form->add(option, values.at(option.name), QString::fromStdString(description->title));
            }
        }
        for (const OptionSpec &option : runSpecOptions())
            m_form->add(option, {}, "Pairs");
    }
    m_form->setChanges(kept);
}

RunSpec MethodPanel::spec() const
{
    RunSpec spec = m_choice;
    spec.options = m_form->changes();
    return spec;
}

QString MethodPanel::problem() const
{
    return m_form->problem();
}

} // namespace alignscope
