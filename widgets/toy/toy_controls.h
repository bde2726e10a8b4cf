#pragma once

#include "core/toy/toy.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

class OptionForm;

/// The toy lab's presets and live settings.
class ToyControls : public QWidget
{
    Q_OBJECT

public:
    explicit ToyControls(QWidget *parent = nullptr);

    /// Emits edited(). Throws OptionError for an unknown name.
    void choosePreset(const std::string &name);
    /// An empty path goes back to the built-in shapes. Emits edited().
    void setShapeFile(const Path &path);

    /// Goes back to what was saved. Emits edited(), but not presetChosen().
    void restore(const std::string &preset, const OptionValues &settings, const Path &shapeFile, bool hidesTruth);

    /// The one that the settings began from.
    const std::string &preset() const { return m_preset; }
    /// For an exercise: nothing may then show the true angle.
    bool hidesTruth() const;
    /// The last valid value of each.
    OptionValues settings() const;
    const Path &shapeFile() const { return m_shapeFile; }

Q_SIGNALS:
    /// Ahead of edited().
    void presetChosen(const alignscope::ToyPreset &preset);
    /// `name` is the option's, or empty if several changed.
    void edited(const QString &name);
    void truthToggled();

private:
    void showCaption();
    void drawNewAngle();

    QComboBox *m_presets;
    QLabel *m_notice;
    OptionForm *m_form;
    QPushButton *m_ownShape;
    QCheckBox *m_hide;
    QPushButton *m_newAngle;
    std::string m_preset;
    Path m_shapeFile;
};

} // namespace alignscope
