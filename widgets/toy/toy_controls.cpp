#include "widgets/toy/toy_controls.h"

#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/option_form.h"

#include <QComboBox>
#include <QFileDialog>

namespace alignscope {

ToyControls::ToyControls(QWidget *parent)
    : QWidget(parent), m_presets(makeChoice({}, {})), m_notice(makeLabel({}, "hint", true)), m_form(new OptionForm(82)),
      m_ownShape(makeButton("own shape"))
{
    static const std::map<std::string, SliderRange> sliders{
        {"angle", {0, 359, 1}}, {"noise", {0, 0.5, 0.01}}, {"points", {20, 10000}},       {"pairs", {0, 20, 1}},
        {"alpha", {1e-5, 1}},   {"scale", {1e-3, 100}},    {"kernel-width", {0, 6, 0.5}}, {"seed", {0, 30, 1}}};
    for (const OptionSpec &spec : toyOptions())
        m_form->add(spec, {}, {}, sliders.contains(spec.name) ? std::optional(sliders.at(spec.name)) : std::nullopt);
    for (const ToyPreset &preset : toyPresets())
        m_presets->addItem(QString::fromStdString(preset.title));
    m_presets->setAccessibleName("Preset");
    m_ownShape->setToolTip("A file of points with two coordinates each");
    m_ownShape->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto *layout = column(
        {makeLabel("What to notice", "title"), m_presets, m_notice, makeLabel("Settings", "title"), m_form, m_ownShape},
        8);
    layout->insertSpacing(3, 6);
    setLayout(layout);

    connect(m_presets, &QComboBox::activated, this, [this](int index) { choosePreset(toyPresets()[index].name); });
    connect(m_form, &OptionForm::edited, this, [this](const QString &name) {
        if (name == "shape")
            setShapeFile({});
        else
            Q_EMIT edited(name);
    });
    connect(m_ownShape, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, "Points in two dimensions", {},
                                                          "Points (*.csv *.tsv *.txt *.vec *.npy);;All files (*)");
        if (!path.isEmpty())
            setShapeFile(toPath(path));
    });
}

void ToyControls::choosePreset(const std::string &name)
{
    const ToyPreset &preset = toyPreset(name);
    m_presets->setCurrentText(QString::fromStdString(preset.title));
    m_notice->setText(QString::fromStdString(preset.notice));
    m_form->setChanges(preset.settings);
    Q_EMIT presetChosen(preset);
    setShapeFile({});
}

void ToyControls::setShapeFile(const Path &path)
{
    m_shapeFile = path;
    const QString name = fontMetrics().elidedText(plainText(path.filename().string()), Qt::ElideMiddle, 190);
    m_ownShape->setText(path.empty() ? "Use my own 2-D file…" : "Shape: " + QString(name).replace('&', "&&"));
    Q_EMIT edited({});
}

OptionValues ToyControls::settings() const
{
    return m_form->changes();
}

} // namespace alignscope
