#include "app/gui/shell/top_bar.h"

#include "app/gui/jobs/exporter.h"
#include "widgets/common/builders.h"
#include "widgets/common/notice.h"

#include <QTabBar>

namespace alignscope {

TopBar::TopBar(const QStringList &pages, QWidget *menus, Exporter &exporter, Notice &notice, QWidget *parent)
    : QWidget(parent), m_tabs(new QTabBar), m_status(makeLabel({}, "lead")), m_cancel(makeButton("Cancel"))
{
    setProperty("role", "top");
    setAttribute(Qt::WA_StyledBackground);
    for (const QString &title : pages)
        m_tabs->addTab(title);
    m_tabs->setAccessibleName("Page");
    auto *logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/alignscope.svg").pixmap(22));
    m_status->setObjectName("window status");
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_cancel->hide();
    auto *layout = row({logo, makeLabel("Alignscope", "heading"), m_tabs, m_cancel}, 8);
    layout->insertSpacing(2, 20);
    layout->insertWidget(4, m_status, 1);
    layout->addWidget(menus, 0, Qt::AlignVCenter);
    layout->setContentsMargins(16, 0, 8, 0);
    setLayout(layout);

    connect(&exporter, &Exporter::progressed, this,
            [this](double fraction) { showStatus(QString("Saving… %1%").arg(qRound(100 * fraction)), true); });
    connect(&exporter, &Exporter::failed, this, [this, &notice](const QString &message) {
        showStatus({});
        notice.showMessage(Notice::Kind::Bad, "Nothing was saved", message);
    });
    connect(&exporter, &Exporter::saved, this, [this, &notice](const QString &path) {
        notice.hide();
        showStatus("Saved " + path);
    });
    connect(&exporter, &Exporter::warned, this, [&notice](const QString &warnings) {
        notice.showMessage(Notice::Kind::Warning, "Saved, with warnings", warnings);
    });
    connect(m_cancel, &QPushButton::clicked, this, [this, &exporter] {
        exporter.cancel();
        showStatus("The export was cancelled");
    });
}

void TopBar::showStatus(const QString &status, bool cancellable)
{
    m_cancel->setVisible(cancellable);
    m_status->setText(m_status->fontMetrics().elidedText(status, Qt::ElideMiddle, m_status->width()));
}

} // namespace alignscope
