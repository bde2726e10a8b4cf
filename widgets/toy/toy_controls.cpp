#include "widgets/toy/toy_controls.h"

#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/option_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QRandomGenerator>

namespace alignscope {

ToyControls::ToyControls(QWidget *parent)
    : QWidget(parent), m_presets(makeChoice({}, {})), m_notice(makeLabel({}, "hint", true)), m_form(new OptionForm(82)),
      m_ownShape(makeButton("own shape")),
      m_hide(makeSwitch("Hide the true angle", "For an exercise. A saved lab opens with the angle hidden")),
      m_newAngle(makeButton("New angle", {}, "link"))
{
    static const std::map<std::string, SliderRange> sliders{
        {"angle", {0, 359, 1}}, {"noise", {0, 0.5, 0.01}}, {"points", {20, 10000}},       {"pairs", {0, 20, 1}},
        {"alpha", {1e-5, 1}},   {"scale", {1e-3, 100}},    {"kernel-width", {0, 6, 0.5}}, {"seed", {0, 30, 1}}};
    for (const OptionSpec &spec : toyOptions())
        m_form->add(spec, {}, {}, sliders.contains(spec.name) ? std::optional(sliders.at(spec.name)) : std::nullopt);
    for (const ToyPreset &preset : toyPresets())
        m_presets->addItem(QString::fromStdString(preset.title));
    m_presets->setAccessibleName("Preset");
    m_presets->setPlaceholderText("A shape of your choice");
    m_notice->setObjectName("caption");
    m_newAngle->setToolTip("Turn the target by a random angle");
    m_newAngle->hide();
    m_ownShape->setToolTip("A file of points with two coordinates each");
    m_ownShape->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto *layout = column({makeLabel("What to notice", "title"), m_presets, m_notice, makeLabel("Settings", "title"),
                           m_form, widgetWith(row({m_hide, nullptr, m_newAngle})), m_ownShape},
                          6);
    layout->insertSpacing(3, 6);
    setLayout(layout);

    connect(m_presets, &QComboBox::activated, this, [this](int index) { choosePreset(toyPresets()[index].name); });
    connect(m_form, &OptionForm::edited, this, [this](const QString &name) {
        if (name == "shape")
            setShapeFile({});
        else
            Q_EMIT edited(name);
    });
    connect(m_hide, &QCheckBox::toggled, this, [this](bool hides) {
        m_form->setOptionVisible("angle", !hides);
        m_newAngle->setVisible(hides);
        Q_EMIT truthToggled();
    });
    connect(m_newAngle, &QPushButton::clicked, this, &ToyControls::drawNewAngle);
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
    OptionValues values = preset.settings;
    // A preset's own angle is no secret.
    if (const OptionValues earlier = settings(); hidesTruth() && earlier.contains("angle"))
        values["angle"] = earlier.at("angle");
    m_preset = preset.name;
    m_form->setChanges(values);
    Q_EMIT presetChosen(preset);
    setShapeFile({});
}

void ToyControls::restore(const std::string &preset, const OptionValues &settings, const Path &shapeFile,
                          bool hidesTruth)
{
    m_preset = preset;
    m_form->setChanges(settings);
    m_hide->setChecked(hidesTruth);
    setShapeFile(shapeFile);
}

bool ToyControls::hidesTruth() const
{
    return m_hide->isChecked();
}

void ToyControls::drawNewAngle()
{
    OptionValues values = settings();
    values["angle"] = static_cast<double>(QRandomGenerator::global()->bounded(360));
    m_form->setChanges(values);
    Q_EMIT edited("angle");
}

/// A preset's caption speaks of its own shape.
void ToyControls::showCaption()
{
    const ToyPreset &preset = toyPreset(m_preset);
    const auto shapeIn = [](const OptionValues &values) {
        return Options(toyOptions(), values, "the toy lab").choice("shape");
    };
    const bool applies = m_shapeFile.empty() && shapeIn(settings()) == shapeIn(preset.settings);
    m_presets->setCurrentIndex(applies ? m_presets->findText(QString::fromStdString(preset.title)) : -1);
    m_notice->setText(applies ? QString::fromStdString(preset.notice)
                              : "Each dip of the curve is a turn under which this shape nearly fits itself. Launch 36 "
                                "starts to see which of them training ends in.");
}

void ToyControls::setShapeFile(const Path &path)
{
    m_shapeFile = path;
    const QString name = fontMetrics().elidedText(plainText(path.filename().string()), Qt::ElideMiddle, 190);
    m_ownShape->setText(path.empty() ? "Use my own 2-D file…" : "Shape: " + QString(name).replace('&', "&&"));
    showCaption();
    Q_EMIT edited({});
}

OptionValues ToyControls::settings() const
{
    return m_form->changes();
}

} // namespace alignscope
