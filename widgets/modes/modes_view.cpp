#include "widgets/modes/modes_view.h"

#include "widgets/common/builders.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QLineEdit>

#include <qcustomplot.h>

namespace alignscope {

ModesView::ModesView(QWidget *parent)
    : QWidget(parent), m_heading(makeLabel({}, "title", true)), m_hint(makeLabel({}, "hint", true)),
      m_canvas(new QWidget), m_partner(makeField("Another partner")), m_count(makeLabel({}, "hint")),
      m_problem(makeLabel({}, "problem", true)), m_footer(makeFooter()), m_body(new QWidget), m_note(makeEmptyNote())
{
    setObjectName("modes");
    m_heading->setObjectName("question");
    m_heading->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_hint->setObjectName("about the modes");
    m_note->setObjectName("no modes");
    m_problem->setObjectName("problem with the partner");
    m_canvas->setMinimumSize(200, 120);
    m_canvas->installEventFilter(this);
    auto *top = column({m_heading, m_hint}, 1);
    top->setContentsMargins(spacing, 4, spacing, 0);
    auto *body = column({widgetWith(top), m_canvas, m_footer}, 3);
    body->setStretchFactor(m_canvas, 1);
    m_body->setLayout(body);
    setLayout(column({m_body, m_note}));
    showNote({});
}

QWidget *ModesView::makeFooter()
{
    QPushButton *send = makeButton("Answer");
    QPushButton *skip = makeButton("Skip");
    skip->setToolTip("Ask about another row");
    connect(m_partner, &QLineEdit::returnPressed, send, &QPushButton::click);
    connect(send, &QPushButton::clicked, this, [this] {
        if (question() != nullptr)
            Q_EMIT partnerTyped(question()->source, m_partner->text());
    });
    connect(skip, &QPushButton::clicked, this, [this] {
        if (question() == nullptr)
            return;
        m_question = (m_question + 1) % m_board->survey().questions.size();
        showQuestion();
    });
    auto *controls = row({m_partner, send, m_count, skip}, 6);
    controls->insertSpacing(2, 18);
    auto *layout = column({widgetWith(controls), m_problem}, 3);
    layout->setContentsMargins(spacing, 1, spacing, 2);
    return widgetWith(layout);
}

const Question *ModesView::question() const
{
    return m_board && m_question < m_board->survey().questions.size() ? &m_board->survey().questions[m_question]
                                                                      : nullptr;
}

void ModesView::showBoard(std::shared_ptr<const ModeBoard> board, const QString &heading, const QString &hint)
{
    m_board = std::move(board);
    m_question = 0;
    m_heading->setText(heading);
    m_hint->setText(hint);
    while (m_answers.size() < m_board->survey().pictures.size()) {
        const size_t mode = m_answers.size();
        QPushButton *button =
            m_answers.emplace_back(makeButton(QString("Answer of mode %1").arg(mode + 1), {}, "answer"));
        button->setParent(m_canvas);
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, mode] {
            if (question() != nullptr && mode < question()->answers.size())
                Q_EMIT answered({question()->source, question()->answers[mode]});
        });
    }
    m_canvas->setEnabled(true);
    m_footer->setEnabled(true);
    m_note->hide();
    m_body->show();
    showQuestion();
}

void ModesView::showNote(const QString &text)
{
    m_board.reset();
    m_body->hide();
    m_note->setText(text);
    m_note->show();
}

void ModesView::showWaiting(const QString &heading)
{
    m_heading->setText(heading);
    m_canvas->setEnabled(false);
    m_footer->setEnabled(false);
    showProblem({});
}

void ModesView::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

QString ModesView::questionText() const
{
    const Problem &problem = m_board->problem();
    const QString row = m_board->nameOf(Side::Source, question()->source, QFontMetrics(theme::font()), 600);
    return m_board->namesKinds()
        ? QString("Which answer is most like %1?").arg(row)
        : QString("Which is the %1 of %2?").arg(plainText(termsFor(*problem.source, *problem.target).partner), row);
}

void ModesView::showQuestion()
{
    m_partner->clear();
    showProblem({});
    m_footer->setVisible(question() != nullptr);
    placeAnswers();
    m_canvas->update();
    if (question() == nullptr)
        return;
    const ModeSurvey &survey = m_board->survey();
    const Terms terms = termsFor(*m_board->problem().source, *m_board->problem().target);
    m_heading->setText(questionText());
    m_partner->setPlaceholderText(plainText(concat("Or type its ", terms.partner)));
    m_count->setText(QString("Question %1 of %2").arg(m_question + 1).arg(survey.questions.size()));
    Q_EMIT asked(question()->source);
}

void ModesView::placeAnswers()
{
    const std::vector<ModeBoard::Tile> tiles =
        question() != nullptr ? m_board->tiles(m_canvas->size() / zoom()) : std::vector<ModeBoard::Tile>();
    for (size_t mode = 0; mode < m_answers.size(); ++mode) {
        QPushButton *button = m_answers[mode];
        button->setVisible(mode < tiles.size());
        if (mode >= tiles.size())
            continue;
        const Index target = question()->answers[mode];
        const EmbeddingSet &set = *m_board->problem().target;
        button->setGeometry(QTransform::fromScale(zoom(), zoom()).mapRect(tiles[mode].answer));
        button->setText(
            m_board->nameOf(Side::Target, target, button->fontMetrics(), button->width() - 10).replace('&', "&&"));
        button->setAccessibleName(QString("Mode %1: %2").arg(mode + 1).arg(cellText(set.labels()[target])));
        button->setToolTip(plainTooltip((QStringList(button->accessibleName()) + describeRow(set, target, 12)
                                         + QStringList(m_board->scoresOf(mode)))
                                            .join('\n')));
    }
}

void ModesView::restyle()
{
    placeAnswers();
    m_canvas->update();
}

bool ModesView::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        placeAnswers();
    if (event->type() != QEvent::Paint || !m_board)
        return false;
    QPainter painter(m_canvas);
    painter.scale(zoom(), zoom());
    m_board->paint(painter, m_canvas->size() / zoom(), zoom() * devicePixelRatioF(), question(), colours());
    return true;
}

void ModesView::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    if (question() == nullptr) {
        m_board->paint(painter, size, rasterScale, nullptr, colours());
        return;
    }
    constexpr int headingHeight = 26;
    painter.setFont(theme::font(13, QFont::DemiBold));
    painter.setPen(colours().ink);
    painter.drawText(QPoint(spacing, 19),
                     painter.fontMetrics().elidedText(questionText(), Qt::ElideMiddle, size.width() - 2 * spacing));
    painter.translate(0, headingHeight);
    size.rheight() -= headingHeight;
    m_board->paint(painter, size, rasterScale, question(), colours());
    painter.setFont(theme::font(12));
    painter.setPen(colours().ink);
    const std::vector<ModeBoard::Tile> tiles = m_board->tiles(size);
    for (size_t mode = 0; mode < tiles.size(); ++mode)
        painter.drawText(tiles[mode].answer, Qt::AlignCenter,
                         m_board->nameOf(Side::Target, question()->answers[mode], painter.fontMetrics(),
                                         tiles[mode].answer.width()));
}

Table ModesView::figureTable() const
{
    Table table{{"mode", "side", "label", "x", "y", "disagreement"}};
    const ModeSurvey &survey = m_board->survey();
    for (size_t mode = 0; mode < survey.pictures.size(); ++mode) {
        const ModeSurvey::Picture &picture = survey.pictures[mode];
        for (const Side side : bothSides) {
            for (Index place = 0; place < picture.points[side].rows(); ++place)
                table.rows.push_back({static_cast<double>(mode + 1), std::string(sideName(side)),
                                      displayText(m_board->problem().set(side).labels()[survey.rows[side][place]]),
                                      picture.points[side](place, 0), picture.points[side](place, 1),
                                      side == Side::Source ? picture.disagreement[place] : std::nanf("")});
        }
    }
    return table;
}

} // namespace alignscope
