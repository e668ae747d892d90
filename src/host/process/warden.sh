# Kills a bot's processes when standard input ends. See warden.rs.
# $1 names the environment variable that marks them, and the one line of input is the bot's process number.
trap '' HUP INT TERM
mark=$1
read -r bot
read -r _

marked() {
    if [ -r /proc/self/environ ]; then
        grep -lsF "$mark=1" /proc/[0-9]*/environ | cut -d / -f 3
    else
        ps -AEww -o pid= -o command= | awk -v mark="$mark" 'index($0, mark "=1") { print $1 }'
    fi
}

# The bot may have made a process group of its own.
[ -n "$bot" ] && kill -s KILL -- "-$bot"

# A process may start another between the search and the kill, hence several passes.
for _ in 1 2 3 4 5 6 7 8; do
    found=$(marked)
    [ -n "$found" ] || break
    kill -s KILL $found
done

# The group that the bot started in, with this shell.
kill -s KILL 0
