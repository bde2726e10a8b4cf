#include "widgets/forms/start_page.h"

#include "widgets/common/builders.h"
#include "widgets/common/notice.h"

namespace alignscope {
namespace {

constexpr int startCardWidth = 292;
constexpr int narrowestStartCard = 244;
constexpr int startCardGap = 16;
constexpr int startWidth = 4 * startCardWidth + 3 * startCardGap;

struct CardText
{
    const char *picture;
    const char *name;
    const char *question;
    const char *answer;
};

/// In the order of Verb.
constexpr std::array<CardText, 3> verbTexts{
    {{"compare", "Compare", "Do these two sets differ, and where?",
      "A test for drift or a batch effect, and the regions that differ."},
     {"clouds", "Fit", "How does this space map to that one?",
      "A map from a few known pairs or none, and a verdict on whether to trust it."},
     {"join", "Join", "How do I get these batches or spaces into one?",
      "One space for all the parts, and a verdict for each of them."}}};

constexpr CardText toyText{"square", "Toy lab", "Why can matching go wrong?",
                           "Turn a shape in the plane by hand, and see how one pair settles it."};

QWidget *makeStartCard(const CardText &text, std::initializer_list<QWidget *> buttons,
                       std::initializer_list<QWidget *> links)
{
    auto *image = new QLabel;
    image->setPixmap(QIcon(QString(":/icons/%1.svg").arg(text.picture)).pixmap(QSize(208, 104)));
    image->setAlignment(Qt::AlignCenter);
    QLabel *question = makeLabel(text.question, "heading", true);
    QLabel *answer = makeLabel(text.answer, "lead", true);
    // So that the buttons of all cards stand in a line.
    for (const auto &[label, height] : {std::pair{question, 46}, {answer, 40}}) {
        label->setAlignment(Qt::AlignTop);
        label->setMinimumHeight(height);
    }
    auto *layout = column({image, makeLabel(text.name, "verb"), question, answer, widgetWith(column(buttons, 8)),
                           widgetWith(column(links, 2)), nullptr},
                          6);
    layout->setContentsMargins(20, 14, 20, 12);
    auto *card = new QFrame;
    card->setProperty("role", "card");
    card->setLayout(layout);
    card->setMinimumWidth(narrowestStartCard);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return card;
}

} // namespace

StartPage::StartPage(QWidget *parent)
    : QWidget(parent),
      m_lead(makeLabel("Try an example, or drop your own files here to see which question fits them.", "lead")),
      m_suggestion(new Notice(false)), m_recent(widgetWith(row({}, 20)))
{
    QWidget *cards = widgetWith(
        row({makeVerbCard(Verb::Compare, makeExampleButton("Try two lists of words", Example::WordLists, ""), {}),
             makeVerbCard(Verb::Fit, makeExampleButton("Try English and French words", Example::Words, ""),
                          {makeExampleButton("Try two assays of the same cells", Example::Cells, "step"),
                           makeExampleButton("Try the cells without pairs", Example::UnpairedCells, "step")}),
             makeVerbCard(Verb::Join, makeExampleButton("Try correcting batches", Example::JoinedBatches, ""), {}),
             makeStartCard(toyText, {makeExampleButton("Try the rotated square", Example::Toy, "primary")},
                           {makeExampleButton("Generate a larger set", Example::Generated, "step")})},
            startCardGap));
    m_suggestion->setObjectName("suggestion");
    QWidget *middle = widgetWith(
        column({makeLabel("What do you want to know?", "display"), m_lead, m_suggestion, cards, m_recent}, 8));
    static_cast<QBoxLayout *>(middle->layout())->insertSpacing(3, 6);
    middle->setMaximumWidth(startWidth);
    auto *centred = row({nullptr, middle, nullptr}, 0);
    centred->setStretchFactor(middle, startWidth);
    setLayout(column({nullptr, widgetWith(centred), nullptr}, 0));
    layout()->setContentsMargins(cardGap, cardGap, cardGap, cardGap);
    setRecent({});
    forgetSuggestion();
}

QPushButton *StartPage::makeExampleButton(const QString &text, Example example, const char *role)
{
    QPushButton *button = makeButton(text, {}, role);
    connect(button, &QPushButton::clicked, this, [this, example] { Q_EMIT exampleChosen(example); });
    return button;
}

QWidget *StartPage::makeVerbCard(Verb verb, QPushButton *example, std::initializer_list<QWidget *> more)
{
    const CardText &text = verbTexts.at(static_cast<size_t>(verb));
    QPushButton *own = makeButton(QString(text.name) + " own files");
    connect(own, &QPushButton::clicked, this, [this, verb] { Q_EMIT verbChosen(verb); });
    QWidget *card = makeStartCard(text, {example, own}, more);
    m_cards.at(static_cast<size_t>(verb)) = {card, example, own};
    return card;
}

void StartPage::markSuggested(std::optional<Verb> verb)
{
    for (size_t place = 0; place < m_cards.size(); ++place) {
        const auto &[card, example, own] = m_cards[place];
        const bool suggested = verb == static_cast<Verb>(place);
        setRole(card, suggested ? "suggested" : "card");
        setRole(example, verb ? "" : "primary");
        setRole(own, suggested ? "primary" : "");
        own->setText(QString(verbTexts[place].name) + (verb ? " what I dropped" : " my own files…"));
    }
    m_lead->setVisible(!verb);
}

void StartPage::suggest(Verb verb, const QString &files, const QString &reason)
{
    m_suggestion->showMessage(Notice::Kind::Plain,
                              QString("%1 suits %2").arg(verbTexts.at(static_cast<size_t>(verb)).name, files), reason);
    markSuggested(verb);
}

void StartPage::forgetSuggestion()
{
    m_suggestion->hide();
    markSuggested({});
}

void StartPage::setRecent(const QList<std::pair<QString, QString>> &workspaces)
{
    constexpr int shownWorkspaces = 3;
    auto *links = static_cast<QBoxLayout *>(m_recent->layout());
    while (QLayoutItem *item = links->takeAt(0)) {
        if (QWidget *old = item->widget()) {
            old->hide();
            old->deleteLater();
        }
        delete item;
    }
    for (const auto &entry :
         QList<std::pair<QString, QString>>{{"Open a workspace…", {}}} + workspaces.mid(0, shownWorkspaces)) {
        const QString title = fontMetrics().elidedText(entry.first, Qt::ElideMiddle, narrowestStartCard);
        QPushButton *button = makeButton(QString(title).replace('&', "&&"), {}, "step");
        connect(button, &QPushButton::clicked, this, [this, path = entry.second] { Q_EMIT workspaceChosen(path); });
        links->addWidget(button);
    }
    links->addStretch(1);
}

} // namespace alignscope
