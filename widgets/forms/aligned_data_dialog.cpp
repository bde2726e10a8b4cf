#include "widgets/forms/aligned_data_dialog.h"

#include "widgets/common/builders.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QFormLayout>
#include <QRadioButton>

namespace alignscope {

AlignedDataDialog::AlignedDataDialog(bool ofFiles, bool hasColumns, QWidget *parent)
    : QDialog(parent), m_rows(new QButtonGroup(this)),
      m_keep(makeSwitch("Keep the file's other columns", "Write the file again, with only its vectors replaced",
                        ofFiles && hasColumns))
{
    setWindowTitle("Aligned data");
    auto *form = new QFormLayout;
    form->setVerticalSpacing(10);
    const auto add = [&](Rows rows, const QString &title, const QString &use) {
        auto *button = new QRadioButton(title);
        button->setObjectName(title);
        m_rows->addButton(button, static_cast<int>(rows));
        QLabel *hint = makeLabel(use, "hint");
        hint->setIndent(23);
        form->addRow(column({button, hint}, 1));
    };
    add(Rows::BothSides, "Both sides, in the shared space",
        "One file, with the column “part”. Here the sides agree best: use it to cluster, plot or search.");
    add(Rows::SourceShared, "The source, in the shared space", "It goes only with the target in the shared space.");
    add(Rows::TargetShared, "The target, in the shared space", "It goes only with the source in the shared space.");
    add(Rows::SourceIntoTarget, "The source, in the target's own space",
        "For when the target's vectors must stay as they are, as in an index. The sides agree less well.");
    form->addRow(m_keep);
    finishSavingDialog(*this, form);

    connect(m_rows, &QButtonGroup::idToggled, this,
            [this, ofFiles] { m_keep->setEnabled(ofFiles && rows() != Rows::BothSides); });
    m_rows->button(static_cast<int>(Rows::BothSides))->setChecked(true);
}

AlignedDataDialog::Rows AlignedDataDialog::rows() const
{
    return static_cast<Rows>(m_rows->checkedId());
}

bool AlignedDataDialog::keepsTable() const
{
    return m_keep->isEnabled() && m_keep->isChecked();
}

} // namespace alignscope
