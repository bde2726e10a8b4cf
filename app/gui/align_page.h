#pragma once

#include "app/gui/exporter.h"
#include "app/gui/translator.h"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace alignscope {

class FilesForm;
class MethodPanel;
class Notice;
class OptionForm;
class PictureCard;

/// Where two spaces are aligned: wires a Session to the views and the controls.
class AlignPage : public QWidget
{
    Q_OBJECT

public:
    explicit AlignPage(Exporter &exporter, QWidget *parent = nullptr);

    void open(const DatasetFiles &files, bool thenStart = false);
    /// Shares dropped files out among the four kinds.
    void takeFiles(const QStringList &paths);
    void generate(const OptionValues &settings, bool thenStart = false);

    Session &session() { return m_session; }
    MethodPanel &methodPanel() { return *m_method; }
    bool isBusy() const;

Q_SIGNALS:
    void failed(const QString &message);

private:
    void layOut();
    QPushButton *makeExportButton();
    void connectSession();
    void connectControls();

    void load(std::function<Dataset()> loader, std::optional<DatasetFiles> files, bool thenStart);
    void start(bool held);
    void showData();
    void showState(RunState state);
    void showSteps(const std::vector<RunNews::Step> &steps);
    void showResult();
    void showFailure(const QString &heading, const QString &message);

    Exporter &m_exporter;
    Session m_session;
    FilesForm *m_files;
    OptionForm *m_synthetic;
    MethodPanel *m_method;
    RunBar *m_runBar;
    Notice *m_notice;
    Notice *m_verdict;
    PictureCard *m_picture;
    TranslatePanel *m_translations;
    RunPlots *m_plots;
    QPushButton *m_export;
    Translator m_translator;

    std::optional<DatasetFiles> m_loadingFiles; ///< None for generated data.
    bool m_startWhenLoaded = false;
    QElapsedTimer m_loadClock;
};

} // namespace alignscope
