#include "widgets/common/setup_fold.h"

#include "widgets/common/builders.h"

#include <QEvent>

namespace alignscope {
namespace {

/// In a narrower window, the picture would have less than half between the form and the answer.
constexpr int widthForAllColumns = 1800;

} // namespace

SetupFold::SetupFold(QLayout *form, QWidget *parent) : QWidget(parent), m_button(makeButton("Setup", "setup"))
{
    QWidget *scrolling = makeSideBar(form);
    form->setContentsMargins(spacing, 6, spacing, 6);
    scrolling->setProperty("role", "form");
    auto *card = new QFrame;
    card->setProperty("role", "card");
    card->setLayout(row({scrolling}));
    card->layout()->setContentsMargins(1, 5, 1, 5);

    // A PanelEnlarger hides and shows the fold as a whole, so folding hides only what is inside.
    m_inside = widgetWith(row({card}));
    m_inside->layout()->setContentsMargins(0, 0, cardGap, 0);
    setLayout(row({m_inside}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    m_button->setToolTip("Show or hide the data and the settings (Ctrl+1)");
    m_button->setCheckable(true);
    m_button->setChecked(true);
    connect(m_button, &QPushButton::toggled, this, &SetupFold::followButton);
}

void SetupFold::followButton(bool open)
{
    if (open)
        Q_EMIT aboutToOpen();
    else
        m_inside->hide();
    checkRoom();
    m_inside->setVisible(open);
}

void SetupFold::checkRoom()
{
    if (const bool crowds = isOpen() && window()->width() < widthForAllColumns;
        std::exchange(m_crowds, crowds) != crowds)
        Q_EMIT crowdingChanged(crowds);
}

void SetupFold::showEvent(QShowEvent *)
{
    window()->installEventFilter(this);
    checkRoom();
}

bool SetupFold::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        checkRoom();
    return false;
}

bool SetupFold::isOpen() const
{
    return m_button->isChecked();
}

void SetupFold::setOpen(bool open)
{
    m_button->setChecked(open);
}

} // namespace alignscope
