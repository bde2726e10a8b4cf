#include "app/gui/align/describing_choice.h"

#include "app/gui/session/session.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QComboBox>

namespace alignscope {

QWidget *makeDescribingChoice(Session &session)
{
    QComboBox *box = makeChoice("Describe rows by", {});
    box->setToolTip("The column that names regions, stands beside neighbours and answers, and is transferred");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    auto *layout = row({makeLabel("Describe rows by"), box}, 8);
    layout->setStretchFactor(box, 1);
    QWidget *choice = widgetWith(layout);
    const auto list = [=, &session] {
        box->clear();
        box->addItem("Labels alone", QByteArray());
        for (const std::string &name : session.describingColumns())
            box->addItem(plainText(name), QByteArray::fromStdString(name));
        box->setCurrentIndex(box->findData(QByteArray::fromStdString(session.describingColumn())));
        choice->setVisible(box->count() > 1);
    };
    QObject::connect(&session, &Session::loaded, box, list);
    QObject::connect(&session, &Session::describingColumnChanged, box, list, Qt::QueuedConnection);
    QObject::connect(box, &QComboBox::activated, &session,
                     [box, &session] { session.describeBy(box->currentData().toByteArray().toStdString()); });
    choice->hide();
    return choice;
}

} // namespace alignscope
