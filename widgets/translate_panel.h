#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace alignscope {

/// A field for a word, and its translations.
class TranslatePanel : public QWidget
{
    Q_OBJECT

public:
    struct Candidate
    {
        QString label;
        double cosine = 0;
        double confidence = 0;
    };

    explicit TranslatePanel(QWidget *parent = nullptr);

    QString word() const;
    void setWord(const QString &word);
    /// From the target to the source.
    bool isReversed() const;

    void showCandidates(const QList<Candidate> &candidates);
    void showMessage(const QString &text);

Q_SIGNALS:
    void queryChanged();

private:
    QLineEdit *m_word;
    QComboBox *m_direction;
    QTreeWidget *m_list;
    QLabel *m_message;
};

} // namespace alignscope
