#include "widgets/forms/method_panel.h"

#include "core/align/methods.h"
#include "core/align/paper_methods.h"
#include "core/align/recipes.h"
#include "core/workflow/dataset.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/option_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <utility>

namespace alignscope {

bool isPaperMethod(const std::string &name)
{
    const auto isAmong = [&](const std::vector<Method> &some) {
        return std::ranges::count(some, name, &Method::name) > 0;
    };
    return isAmong(hamiltonMethods()) || isAmong(yangMethods());
}

MethodPanel::MethodPanel(QWidget *parent)
    : QWidget(parent), m_method(makeChoice("Method", {})), m_summary(makeLabel({}, "hint", true))
{
    for (const Method &method : methods()) {
        if (!isPaperMethod(method.name))
            m_method->addItem(QString::fromStdString(method.name));
    }
    QPushButton *recipe = makeButton("Recipe file…", {}, "link");
    connect(recipe, &QPushButton::clicked, this, &MethodPanel::recipeWanted);
    setLayout(column({widgetWith(row({makeLabel("Method", "title"), nullptr, recipe})), m_method, m_summary}, 8));
    connect(m_method, &QComboBox::textActivated, this, [this](const QString &name) {
        OptionValues kept = m_form->changes();
        std::erase_if(kept, [](const auto &option) { return findOption(runSpecOptions(), option.first) == nullptr; });
        setSpec({name.toStdString(), kept});
    });
    rebuild({});
}

void MethodPanel::setProblem(const ProblemSize &size, bool generated)
{
    m_size = size;
    m_generated = generated;
    rebuild(spec().options);
}

void MethodPanel::setSpec(const RunSpec &spec)
{
    const QString name = QString::fromStdString(optionText(methodOption().checked(spec.method)));
    if (m_method->findText(name) < 0)
        m_method->addItem(name);
    m_method->setCurrentText(name);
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
        m_summary->setText("The recipe in " + plainText(m_choice.recipeFile.filename().string())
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
        m_form->addAdvanced("For one stage only",
                            m_stageOptions = makeField("Options for one stage", "As in refine.rounds=20"));
    }
    m_form->setChanges(kept);
    QStringList words;
    for (const auto &[name, value] : kept) {
        if (name.find('.') != std::string::npos)
            words.append(plainText(name + '=' + optionText(value)));
    }
    m_stageOptions->setText(words.join(' '));
    if (!words.isEmpty())
        m_form->showAdvanced();
}

OptionValues MethodPanel::stageOptions() const
{
    OptionValues values;
    for (const QString &word : m_stageOptions->text().simplified().split(' ', Qt::SkipEmptyParts)) {
        const QString assignment = word.startsWith("--") ? word.mid(2) : word;
        values[assignment.section('=', 0, 0).toStdString()] = assignment.section('=', 1).toStdString();
    }
    return values;
}

RunSpec MethodPanel::spec() const
{
    RunSpec spec = m_choice;
    spec.options = m_form->changes();
    spec.options.merge(stageOptions());
    return spec;
}

QString MethodPanel::problem() const
{
    if (!m_form->problem().isEmpty())
        return m_form->problem();
    try {
        for (const auto &[name, value] : stageOptions()) {
            if (name.find('.') == std::string::npos)
                throw OptionError("write an option for one stage as STAGE.OPTION=VALUE, not " + inQuotes(name));
        }
        if (!stageOptions().empty())
            recipeFor(spec(), m_size, m_generated);
        return {};
    } catch (const OptionError &error) {
        return plainText(error.what());
    }
}

} // namespace alignscope
