#include "widgets/forms/animation_dialog.h"

#include "widgets/common/animation.h"
#include "widgets/common/builders.h"

#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace alignscope {
namespace {

QSpinBox *pixelBox(const QString &name, int pixels)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(Animation::fewestPixels, Animation::mostPixels);
    box->setSuffix(" pixels");
    box->setValue(pixels);
    return box;
}

} // namespace

AnimationDialog::AnimationDialog(QSize usual, QWidget *parent)
    : QDialog(parent), m_kind(makeKeyedChoice("Format", {{"gif", "Animated GIF"}, {"png", "Numbered PNG frames"}})),
      m_width(pixelBox("Width", usual.width())), m_height(pixelBox("Height", usual.height()))
{
    setWindowTitle("Animation");
    auto *form = new QFormLayout;
    form->addRow("&Format", m_kind);
    if (hasFfmpeg())
        m_kind->insertItem(1, "MP4 video", "mp4");
    else
        form->addRow(QString(), makeLabel("MP4 needs the program ffmpeg.", "hint"));
    form->addRow("&Width", m_width);
    form->addRow("&Height", m_height);
    finishSavingDialog(*this, form);
}

QString AnimationDialog::extension() const
{
    return m_kind->currentData().toString();
}

QSize AnimationDialog::pixels() const
{
    return {m_width->value(), m_height->value()};
}

} // namespace alignscope
