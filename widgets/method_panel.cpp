#include "widgets/method_panel.h"

#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/experiments/dataset.h"
#include "widgets/option_form.h"
#include "widgets/parts.h"

namespace alignscope {

MethodPanel::MethodPanel(QWidget *parent)
    : QWidget(parent), m_method(new OptionEditor(methodOption(), {})), m_summary(makeLabel({}, "hint", true))
{
    setLayout(column({makeLabel("Method", "title"), m_method, m_summary}, 8));
    connect(m_method, &OptionEditor::edited, this, [this] { rebuild({{"seed", seed()}}); });
    rebuild({});
}

void MethodPanel::setProblem(const ProblemSize &size, bool generated)
{
    m_size = size;
    m_generated = generated;
    rebuild(m_form->changes());
}

void MethodPanel::setMethod(const std::string &name)
{
    m_method->setValue(name);
    rebuild({{"seed", seed()}});
}

void MethodPanel::setSeed(std::int64_t seed)
{
    OptionValues changes = m_form->changes();
    changes["seed"] = seed;
    m_form->setChanges(changes);
}

Recipe MethodPanel::planned(const OptionValues &changes) const
{
    const std::string method = optionText(m_method->value());
    // Without its last stages auto can only turn the source, but the true map of generated data also stretches it.
    const Recipe recipe =
        planRecipe(method == "auto" && m_generated && m_size.pairs > 0 ? "mmd-net" : method, m_size, changes);
    return m_generated ? forGeneratedData(recipe) : recipe;
}

void MethodPanel::rebuild(const OptionValues &kept)
{
    const Recipe recipe = planned({});
    for (const Method &method : methods()) {
        if (method.name == recipe.name)
            m_summary->setText(QString::fromStdString(method.summary));
    }
    delete m_form;
    layout()->addWidget(m_form = new OptionForm);
    for (const auto &[description, values] : optionGroups(recipe)) {
        for (OptionSpec spec : description->options) {
            // Whoever leaves the method to the program wants no choice of its stages' options either, beyond the
            // effort.
            spec.advanced = spec.advanced || (recipe.name == "auto" && spec.name != "effort");
            m_form->add(spec, values.at(spec.name), QString::fromStdString(description->title));
        }
    }
    m_form->add(seedOption().basic());
    m_form->setChanges(kept);
}

Recipe MethodPanel::recipe() const
{
    if (!m_form->problem().isEmpty())
        throw OptionError(m_form->problem().toStdString());
    OptionValues changes = m_form->changes();
    changes.erase("seed");
    return planned(changes);
}

std::int64_t MethodPanel::seed() const
{
    const OptionValues changes = m_form->changes();
    return std::get<std::int64_t>(changes.contains("seed") ? changes.at("seed") : seedOption().fallback);
}

} // namespace alignscope
