#include "widgets/forms/figure_dialog.h"

#include "widgets/common/builders.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace alignscope {
namespace {

QDoubleSpinBox *lengthBox(const QString &name, double centimetres)
{
    auto *box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setRange(5, 60);
    box->setDecimals(1);
    box->setSuffix(" cm");
    box->setValue(centimetres);
    return box;
}

} // namespace

FigureDialog::FigureDialog(QWidget *parent)
    : QDialog(parent), m_kind(makeChoice("Format", {"PDF", "SVG", "PNG"})), m_width(lengthBox("Width", 16)),
      m_height(lengthBox("Height", 10)), m_resolution(new QSpinBox), m_light(new QCheckBox("Light background"))
{
    setWindowTitle("Picture for a paper");
    m_resolution->setRange(72, 600);
    m_resolution->setValue(300);
    m_resolution->setSuffix(" dpi");
    m_light->setChecked(true);

    auto *form = new QFormLayout;
    form->addRow("&Format", m_kind);
    form->addRow("&Width", m_width);
    form->addRow("&Height", m_height);
    form->addRow("&Resolution", m_resolution);
    form->addRow(m_light);
    finishSavingDialog(*this, form);
}

QString FigureDialog::extension() const
{
    return m_kind->currentText().toLower();
}

FigureFormat FigureDialog::format() const
{
    return {(QSizeF(m_width->value(), m_height->value()) * 96 / 2.54).toSize(), m_resolution->value(),
            m_light->isChecked() ? Palette::light() : Palette::dark()};
}

} // namespace alignscope
