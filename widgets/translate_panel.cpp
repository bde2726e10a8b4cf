#include "widgets/translate_panel.h"

#include "core/data/text.h"
#include "widgets/parts.h"
#include "widgets/plots/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>

namespace alignscope {

TranslatePanel::TranslatePanel(QWidget *parent)
    : QWidget(parent), m_word(new QLineEdit), m_direction(new QComboBox), m_list(new QTreeWidget),
      m_message(makeLabel({}, "empty", true))
{
    m_word->setObjectName("word");
    m_word->setPlaceholderText("Type a word");
    m_word->setAccessibleName("Word to translate");
    m_direction->addItems({"Source", "Target"});
    m_direction->setToolTip("The side that the word is from");
    m_direction->setAccessibleName("Side of the word");
    m_list->setHeaderLabels({"Best first", "Cosine", "Confidence"});
    for (const int number : {1, 2})
        m_list->headerItem()->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
    m_list->headerItem()->setToolTip(
        2, "The estimated chance that it is right. It is halved until the verdict is aligned.");
    m_list->headerItem()->setToolTip(0, "Ranked by CSLS, which holds back words that are near everything");
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setRootIsDecorated(false);
    m_list->setMinimumHeight(40);
    m_message->setAlignment(Qt::AlignCenter);

    auto *layout = column({holding(row({m_word, m_direction}, 6))}, 6);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_message, 1);
    layout->setContentsMargins(spacing, 2, spacing, 4);
    setLayout(layout);
    connect(m_word, &QLineEdit::textChanged, this, &TranslatePanel::queryChanged);
    connect(m_direction, &QComboBox::currentIndexChanged, this, &TranslatePanel::queryChanged);
    showMessage({});
}

QString TranslatePanel::word() const
{
    return QString::fromStdString(std::string(trimmed(m_word->text().toStdString())));
}

void TranslatePanel::setWord(const QString &word)
{
    m_word->setText(word);
}

bool TranslatePanel::isReversed() const
{
    return m_direction->currentIndex() == 1;
}

void TranslatePanel::showCandidates(const QList<Candidate> &candidates)
{
    m_list->clear();
    for (const Candidate &candidate : candidates) {
        auto *item = new QTreeWidgetItem(m_list,
                                         {candidate.label, QString::number(candidate.cosine, 'f', 2),
                                          QString("%1%").arg(qRound(100 * candidate.confidence))});
        for (const int number : {1, 2})
            item->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, theme::mutedInk);
        item->setToolTip(0, theme::tooltip(candidate.label));
    }
    m_message->hide();
    m_list->show();
}

void TranslatePanel::showMessage(const QString &text)
{
    m_list->clear();
    m_list->hide();
    m_message->setText(text);
    m_message->show();
}

} // namespace alignscope
