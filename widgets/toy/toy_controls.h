#pragma once

#include "core/toy/toy.h"

#include <QWidget>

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

    /// The last valid value of each.
    OptionValues settings() const;
    const Path &shapeFile() const { return m_shapeFile; }

Q_SIGNALS:
    /// Ahead of edited().
    void presetChosen(const alignscope::ToyPreset &preset);
    /// `name` is the option's, or empty if several changed.
    void edited(const QString &name);

private:
    QComboBox *m_presets;
    QLabel *m_notice;
    OptionForm *m_form;
    QPushButton *m_ownShape;
    Path m_shapeFile;
};

} // namespace alignscope
