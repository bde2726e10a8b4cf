#pragma once

#include <QWidget>

#include <array>
#include <optional>

class QLabel;
class QPushButton;

namespace alignscope {

class Notice;

/// The three things that a user can ask for.
enum class Verb { Compare, Fit, Join };

/// What is bundled, and runs on one click.
enum class Example { WordLists, Words, Cells, UnpairedCells, JoinedBatches, Toy, Generated };

/// Asks which of the three questions the user has, and offers the toy lab.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(QWidget *parent = nullptr);

    /// For files that were dropped: marks the question that fits them, and offers each question for them.
    void suggest(Verb verb, const QString &files, const QString &reason);
    void forgetSuggestion();
    /// Each is a title and a path.
    void setRecent(const QList<std::pair<QString, QString>> &workspaces);

Q_SIGNALS:
    void exampleChosen(alignscope::Example example);
    /// For the user's own files, which are the dropped ones while there is a suggestion.
    void verbChosen(alignscope::Verb verb);
    /// An empty path is still to be chosen.
    void workspaceChosen(const QString &path);

private:
    struct VerbCard
    {
        QWidget *card = nullptr;
        QPushButton *example = nullptr;
        QPushButton *own = nullptr;
    };

    QPushButton *makeExampleButton(const QString &text, Example example, const char *role);
    QWidget *makeVerbCard(Verb verb, QPushButton *example, std::initializer_list<QWidget *> more);
    void markSuggested(std::optional<Verb> verb);

    std::array<VerbCard, 3> m_cards;
    QLabel *m_lead;
    Notice *m_suggestion;
    QWidget *m_recent;
};

} // namespace alignscope
