#pragma once

#include "widgets/plots/figure.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace alignscope {

/// Asks for the format, size, resolution and background of a picture.
class FigureDialog : public QDialog
{
    Q_OBJECT

public:
    explicit FigureDialog(QWidget *parent = nullptr);

    /// "pdf", "svg" or "png".
    QString extension() const;
    FigureFormat format() const;

private:
    QComboBox *m_kind;
    QDoubleSpinBox *m_width;
    QDoubleSpinBox *m_height;
    QSpinBox *m_resolution;
    QCheckBox *m_light;
};

} // namespace alignscope
