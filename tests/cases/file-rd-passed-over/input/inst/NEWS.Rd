\section{Changes in kettle release version 1.3 (2025-01-02)}{
}
\section{Changes in kettle release version 1.2 (2025-01-02)}{
}
\section{Changes in kettle release version 1.1 (2025-01-02)}{
}
