#pragma once

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace alignscope {

/// Asks for the format and the size of an animation.
class AnimationDialog : public QDialog
{
    Q_OBJECT

public:
    explicit AnimationDialog(QSize usual, QWidget *parent = nullptr);

    /// "gif", "mp4" or "png".
    QString extension() const;
    /// Of each frame.
    QSize pixels() const;

private:
    QComboBox *m_kind;
    QSpinBox *m_width;
    QSpinBox *m_height;
};

} // namespace alignscope
