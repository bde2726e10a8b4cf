_alignscope() {
    local words=
    case $3 in
    --method) words=$(alignscope-cli reference | sed -n '/^## Methods/,/^## Stages/s/^| `\([^`]*\)`.*/\1/p') ;;
    --experiment) words=$(alignscope-cli reproduce | cut -d' ' -f1) ;;
    --synthetic) words='gaussian clusters' ;;
    --colour-by) words='side region frequency correctness confidence hubness' ;;
    --renderer) words='auto opengl software' ;;
    --view) words='clouds atlas modes landscape diagnostics comparison transfer' ;;
    --theme) words='light dark' ;;
    esac
    [[ $2 == -* ]] && words=$(alignscope --help | sed -n 's/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p')
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _alignscope alignscope
