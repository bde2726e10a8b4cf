#include "app/gui/align/fit_setup.h"

#include "app/gui/align/describing_choice.h"
#include "app/gui/align/preview_controller.h"
#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "widgets/common/builders.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/option_form.h"

#include <QFileDialog>

namespace alignscope {

FitSetup::FitSetup(Session &session, Notice &notice)
    : m_session(session), m_notice(notice), m_files(new FilesForm), m_synthetic(new OptionForm),
      m_method(new MethodPanel), m_recipeReading(session.pool(), Lane::Interactive)
{
    m_synthetic->addAll(syntheticOptions());
    auto *form =
        column({makeLabel("Data", "title"), m_files, m_synthetic, makeDescribingChoice(session), m_method, nullptr}, 8);
    form->insertSpacing(4, 6);
    m_fold = new SetupFold(form);
    m_synthetic->hide();
    connectPreviews(*m_files, session.pool());
    connectInputs();
    connect(&session, &Session::loaded, this, [this](Session::Origin origin) {
        showLoadedInputs();
        m_method->setProblem(m_session.data()->problem.size(), m_session.data()->heldOut.has_value());
        if (origin != Session::Origin::SameVectors)
            m_fold->setOpen(m_session.history().runs().empty());
    });
    connect(&session, &Session::loadFailed, this, &FitSetup::showLoadFailure);
    connect(&session, &Session::loadAbandoned, this, &FitSetup::showLoadedInputs);
}

void FitSetup::connectInputs()
{
    connect(m_files, &FilesForm::edited, this, [this] {
        if (!m_files->files().source.empty() && !m_files->files().target.empty())
            load({m_files->files()});
    });
    connect(m_files, &FilesForm::previewDeclined, this, [this] {
        const bool isHalfFilled = m_files->files().source.empty() || m_files->files().target.empty();
        if (m_session.state() != RunState::Loading && !isHalfFilled)
            showLoadedInputs();
    });
    connect(m_synthetic, &OptionForm::edited, this, [this] {
        if (m_synthetic->problem().isEmpty())
            m_session.load({{}, {}, m_synthetic->changes()});
    });
    connect(&m_recipeReading, &JobQueue::failed, this,
            [this](const QString &message) { Q_EMIT failed("That recipe cannot be used", message); });
    connect(m_method, &MethodPanel::recipeWanted, this, [this] {
        if (const QString name =
                QFileDialog::getOpenFileName(m_fold, "Open a recipe", {}, "Recipes (*.json);;All files (*)");
            !name.isEmpty())
            useRecipe(toPath(name));
    });
}

void FitSetup::load(const Inputs &inputs)
{
    showInputs(inputs);
    m_notice.hide();
    m_session.load(inputs);
}

void FitSetup::beginAnew()
{
    showInputs({});
    m_fold->setOpen(true);
}

void FitSetup::takeFiles(const DroppedFiles &dropped)
{
    m_synthetic->hide();
    m_files->show();
    m_fold->setOpen(true);
    m_files->take(dropped);
}

void FitSetup::showInputs(const Inputs &inputs)
{
    m_files->setFiles(inputs.files);
    m_files->setVisible(!inputs.generated);
    m_synthetic->setVisible(inputs.generated.has_value());
    if (inputs.generated && *inputs.generated != m_synthetic->changes())
        m_synthetic->setChanges(*inputs.generated);
}

/// The form must never name other data than those that a run would use.
void FitSetup::showLoadedInputs()
{
    if (!m_session.data())
        return;
    showInputs(m_session.inputs());
    m_files->describe(*m_session.data());
}

void FitSetup::showLoadFailure(const QString &message)
{
    Q_EMIT failed(m_session.data() ? "That could not be opened, so the earlier work is still here"
                                   : "That could not be opened",
                  message);
    const DatasetFiles tried = m_files->files();
    const auto isBlamed = [&](const Path &path) {
        return !path.empty() && message.startsWith(plainText(path.string()));
    };
    // Pairs that name no row may do so with another label column.
    const bool listIsBlamed = isBlamed(tried.pairs) || isBlamed(tried.test);
    for (const Side side : bothSides) {
        if (const Path &path = tried.vectors(side); listIsBlamed || isBlamed(path)
            || isBlamed(tried.choices[side].labels) || isBlamed(tried.choices[side].metadata))
            m_notice.addButton(plainText(concat("Preview the ", sideName(side), "…")), [=, this] {
                m_files->setFiles(tried);
                Q_EMIT m_files->previewWanted(side, path);
            });
    }
    if (listIsBlamed) {
        m_notice.addButton("Open without pairs and test", [this, tried] {
            DatasetFiles files = tried;
            files.pairs.clear();
            files.test.clear();
            load({files});
        });
    }
}

void FitSetup::useRecipe(const Path &path)
{
    m_recipeReading.enqueue([=, this](const JobQueue::Reply &reply) {
        reply([=, this, recipe = readRecipe(path)] { m_method->setSpec({"auto", {}, {}, recipe, path}); });
    });
}

bool FitSetup::namesLoadedData() const
{
    const Inputs &loaded = m_session.inputs();
    return m_session.data()
        && (loaded.generated ? m_files->isHidden() : !m_files->isHidden() && loaded.files == m_files->files());
}

QString FitSetup::obstacleToRun() const
{
    const Inputs &loaded = m_session.inputs();
    if (m_session.state() == RunState::Loading)
        return "Wait until the data are loaded.";
    if (!namesLoadedData())
        return "Open a source and a target first.";
    return loaded.generated && !m_synthetic->problem().isEmpty() ? m_synthetic->problem() : m_method->problem();
}

void FitSetup::refuseRun()
{
    m_fold->setOpen(true);
    Q_EMIT failed("The run cannot start", obstacleToRun());
    if (m_session.data() && m_session.state() != RunState::Loading && !namesLoadedData())
        m_notice.addButton("Back to the data that are open", [this] { showLoadedInputs(); });
}

void FitSetup::pointOutSameFile()
{
    const DatasetFiles &files = m_session.inputs().files;
    const Problem &problem = m_session.data()->problem;
    // Two columns or tensors of one file are two spaces.
    if (std::error_code ignored; !std::filesystem::equivalent(files.source, files.target, ignored)
        || problem.source->dimensions() != problem.target->dimensions()
        || problem.source->vectors().row(0) != problem.target->vectors().row(0))
        return;
    m_notice.showMessage(Notice::Kind::Warning, "The source and the target are the same file",
                         "A fit would only map it onto itself. If it holds several batches, Join brings them together. "
                         "If it holds two sets of vectors, choose one for each side in its preview.");
    m_notice.addButton("Join its batches",
                       [this, files] { Q_EMIT joinWanted({{files.source}, files.readingOf(Side::Source)}); });
}

void FitSetup::save(ViewState &state) const
{
    const RunSpec spec = m_method->spec();
    state["method"] = spec.method;
    for (const auto &[name, value] : spec.options)
        state["option." + name] = optionText(value);
}

void FitSetup::restore(const ViewState &state)
{
    RunSpec spec{state.contains("method") ? state.at("method") : ""};
    for (const auto &[key, value] : state) {
        if (constexpr std::string_view prefix = "option."; key.starts_with(prefix))
            spec.options[key.substr(prefix.size())] = value;
    }
    if (const RunPtr &run = m_session.current(); run && run->spec().recipe) {
        spec.recipe = run->spec().recipe;
        spec.recipeFile = run->spec().recipeFile;
    }
    try {
        m_method->setSpec(spec);
    } catch (const OptionError &error) {
        m_notice.showMessage(Notice::Kind::Warning, "The form could not be filled in as it was",
                             plainText(error.what()));
    }
}

} // namespace alignscope
