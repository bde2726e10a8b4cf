#pragma once

#include "app/gui/join/spaces_view.h"

#include <QVariantAnimation>
#include <QWidget>

#include <deque>

class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

class Card;
class CurvePlot;
class Exporter;
class JoinForm;
class Notice;
class PartsPlot;
class SetupFold;
class SheetView;
class TabbedCard;
class VerdictNotice;

/// Joins batches or spaces: the form, their pictures, the verdict, and a row for each part.
class JoinPage : public QWidget
{
    Q_OBJECT

public:
    JoinPage(JobPool &pool, Exporter &exporter, bool persistent, QWidget *parent = nullptr);

    /// With settings, they fill the form in. `starts` begins the run as soon as the files are read.
    void open(const JoinFiles &files, const std::optional<JoinSettings> &settings = {}, bool starts = false);
    void start();
    /// By a column, or with an empty name by batch.
    void colourBy(const std::string &column);

    void saveAligned(const Path &path);
    void saveMap(const Path &path);
    void saveReport(const Path &path, bool withLabels);

    JoinSession &session() { return m_session; }
    SpacesView &spaces() { return m_spaces; }
    bool isBusy() const;

Q_SIGNALS:
    void failed(const QString &message);

private:
    void layOut();
    void addExports();
    void connectForm();
    void connectSession();
    void chooseReading(const JoinFiles &files);
    void showFiles();
    void showPicture();
    void showColours();
    void showState();
    void showResult();
    void offerCards();
    void showFailure(const QString &heading, const QString &message);
    void glideOn();

    JobPool &m_pool;
    Exporter &m_exporter;
    JoinSession m_session;
    SpacesView m_spaces;
    JoinForm *m_form;
    SetupFold *m_fold;
    QPushButton *m_start;
    QPushButton *m_stop;
    QPushButton *m_export;
    QLabel *m_status;
    Notice *m_notice;
    VerdictNotice *m_verdict;
    QComboBox *m_colours;
    PartsPlot *m_before;
    PartsPlot *m_after;
    CurvePlot *m_curve;
    SheetView *m_table;
    SheetView *m_preview;
    Card *m_beforeCard;
    Card *m_afterCard;
    Card *m_atlasCard;
    Card *m_previewCard;
    TabbedCard *m_tables;
    TabbedCard *m_plots;
    QWidget *m_findings;
    QWidget *m_colourChoice = nullptr;
    JoinFiles m_tried; ///< The latest that the user asked to open.

    /// Training is quicker than the eye, so its steps wait their turn. The first is where the points are gliding from.
    std::deque<Matrix> m_frames;
    QVariantAnimation m_glide;
};

} // namespace alignscope
