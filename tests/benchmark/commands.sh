#!/bin/bash
# Times whole commands on small and large inputs, which it makes in the current folder.
# Usage: commands.sh TEXSIM [PATTERN]    Only rows whose name matches PATTERN are run.
set -euo pipefail
texsim=$1 pattern=${2:-}
models=/usr/share/assimp/models

# row NAME COMMAND...
row() {
    local name=$1
    shift
    [[ $name =~ $pattern ]] || return 0
    /usr/bin/time -o time.txt -f '%e %U %S %M' "$@" >output.txt 2>&1 || {
        cat output.txt >&2
        return 1
    }
    awk -v name="$name" '{printf "%-52s %7.2f %7.2f %7.0f\n", name, $2 + $3, $1, $4 / 1024}' time.txt
}

# make_input FILE COMMAND...: what the command prints, or writes as FILE, is kept for later runs.
make_input() {
    [[ -e $1 ]] && return
    "${@:2}" >"$1.new" 2>output.txt || {
        cat output.txt >&2
        return 1
    }
    [[ -e $1 ]] || mv "$1.new" "$1"
    rm -f "$1.new"
}

# trace TEXTURES SAMPLERS QUADS FILE: quad i takes texture i mod TEXTURES, and so for samplers.
trace() {
    awk -v textures="$1" -v samplers="$2" -v quads="$3" -v file="$4" 'BEGIN {
        for (i = 0; i < textures; i++)
            printf "{\"type\":\"texture\",\"id\":%d,\"file\":\"%s\"}\n", i, file
        for (i = 0; i < samplers; i++)
            printf "{\"type\":\"sampler\",\"id\":%d,\"lod_bias\":%g}\n", i, i % 4 / 4
        for (i = 0; i < quads; i++) {
            s = i % 512 / 256; t = int(i / 512) / 256
            printf "{\"type\":\"quad\",\"texture\":%d,\"sampler\":%d,", i % textures, i % samplers
            printf "\"coords\":[[%g,%g],[%g,%g],[%g,%g],[%g,%g]]}\n", \
                s, t, s + .002, t, s, t + .002, s + .002, t + .002
        }
    }'
}

# grid N MATERIAL: a square of 2 N^2 triangles.
grid() {
    awk -v n="$1" -v material="$2" 'BEGIN {
        print "mtllib grid.mtl\nusemtl " material
        for (i = 0; i < (n + 1) ^ 2; i++) {
            x = i % (n + 1) / n; y = int(i / (n + 1)) / n
            print "v", x, y, "0\nvt", x, y
        }
        for (i = 0; i < n * n; i++) {
            a = i + int(i / n) + 1; c = a + n + 2
            printf "f %d/%d %d/%d %d/%d %d/%d\n", a, a, a + 1, a + 1, c, c, c - 1, c - 1
        }
    }'
}

# A name of its own for each texture's file.
separate_files() {
    mkdir -p files
    (cd files && seq -f %g.png "$1" | xargs -n 500 sh -c 'tee "$@" <../4.png >/dev/null' tee)
    trace "$1" 1 "$1" @ | awk '{sub(/@/, "files/" NR ".png")} 1'
}

for side in 4 512 8192; do
    make_input $side.png "$texsim" run builtin:tunnel --size ${side}x$side --engine functional \
        --image $side.png
done
printf '%s\n' 'newmtl plain' 'map_Kd 512.png' 'newmtl holes' 'map_Kd 512.png' 'map_d 4.png' \
    'newmtl maps' 'map_Kd 512.png' 'map_Ke 4.png' \
    'newmtl large' 'map_Kd 8192.png' >grid.mtl
for material in plain holes maps large; do make_input $material.obj grid 1 $material; done
make_input tiny.obj grid 708 plain
make_input one.jsonl trace 1 1 1 4.png
make_input many.jsonl trace 1 1 300000 512.png
make_input changing.jsonl trace 2 2 300000 512.png
make_input textures.jsonl trace 100000 1 100000 4.png
make_input samplers.jsonl trace 1 100000 100000 4.png
make_input files.jsonl separate_files 30000
for name in many changing textures; do
    make_input $name.qtr "$texsim" convert $name.jsonl $name.qtr
done
make_input files.qtr "$texsim" convert files.jsonl files.qtr
make_input many.results "$texsim" run many.qtr --results -
"$texsim" cosim one.jsonl >output.txt 2>&1 # builds the RTL

printf '%-52s %7s %7s %7s\n' "Whole commands" "CPU s" "wall s" "MiB"
for engine in functional cycle rtl; do
    row "one quad, $engine" "$texsim" run one.jsonl --engine $engine
done
row "one quad, cosim" "$texsim" cosim one.jsonl
row "one quad, explain" "$texsim" explain one.jsonl --quad 0
row "one quad, --report" "$texsim" run one.jsonl --report out.html

uhd=(--size 3840x2160)
for size in 1214x684 3840x2160; do
    row "tunnel at $size, render" "$texsim" render builtin:tunnel --size $size -o out.qtr
    row "tunnel at $size, run" "$texsim" run builtin:tunnel --size $size
    row "tunnel at $size, --results" "$texsim" run builtin:tunnel --size $size --results /dev/null
    row "tunnel at $size, --report" "$texsim" run builtin:tunnel --size $size --report out.html
done
row "interior at 4K, functional" "$texsim" run builtin:interior "${uhd[@]}" --engine functional
row "interior at 4K, functional, --image" \
    "$texsim" run builtin:interior "${uhd[@]}" --engine functional --image out.png
square=(--size 2048x2048 --eye "0.5,0.5,0.8" --target "0.5,0.5,0" --engine functional)
row "1 M quads, functional" "$texsim" run plain.obj "${square[@]}"
row "2 M quads of a colour and a cut-out map" "$texsim" run holes.obj "${square[@]}"
row "2 M quads of two maps, --all-textures" "$texsim" run maps.obj "${square[@]}" --all-textures
row "1 M quads on an 8192x8192 PNG" "$texsim" run large.obj "${square[@]}"
row "the same 8192x8192 PNG as BC1" "$texsim" run large.obj "${square[@]}" --texture-format BC1
row "1 M tiny triangles from OBJ" "$texsim" run tiny.obj "${square[@]}"
row "8192x8192 PNG, info" "$texsim" info 8192.png

row "300,000 quads, .jsonl" "$texsim" run many.jsonl
row "300,000 quads, .qtr" "$texsim" run many.qtr
row "300,000 quads, .qtr, functional" "$texsim" run many.qtr --engine functional
row "300,000 quads, study" "$texsim" study many.qtr
row "300,000 quads, diff" "$texsim" diff many.results many.results
row "300,000 quads, explain the last" "$texsim" explain many.qtr --quad 299999
row "300,000 quads, sweep of 4" "$texsim" sweep many.qtr --vary cache.ways=1,2,4,8 --csv /dev/null
row "300,000 texture changes, .qtr" "$texsim" run changing.qtr
row "300,000 texture changes, .qtr, functional" "$texsim" run changing.qtr --engine functional
row "100,000 samplers, .jsonl" "$texsim" run samplers.jsonl
row "100,000 textures, .jsonl" "$texsim" run textures.jsonl
row "100,000 textures, .qtr" "$texsim" run textures.qtr
row "100,000 textures, info" "$texsim" info textures.qtr
row "100,000 textures, --report" "$texsim" run textures.qtr --report out.html
row "30,000 texture files, read" "$texsim" run files.jsonl
rm -rf side && mkdir side
row "30,000 texture files, written" "$texsim" convert files.qtr side/out.jsonl
row "quality of the tunnel at 320x180" "$texsim" quality builtin:tunnel --size 320x180

for size in 160x90 1920x1080; do
    sky=(builtin:sky --size "$size")
    for config in default wide phone card; do
        row "sky at $size, $config" "$texsim" run "${sky[@]}" --config $config --stats $config.json
    done
    phone=("$texsim" run "${sky[@]}" --config phone)
    row "sky at $size, one slot" "$texsim" run "${sky[@]}" --set unit.slots=1
    row "sky at $size, DDR3 and no L2" "$texsim" run "${sky[@]}" --set dram.device=ddr3
    row "sky at $size, 64 units" "${phone[@]}" --set system.units=64
    row "sky at $size, tiles of 2" "${phone[@]}" --set system.tile=2
    row "sky at $size, bins that spill" "${phone[@]}" --set system.bin_quads=4096
    row "sky at $size, 4 quads in flight" "${phone[@]}" --set issue.in_flight=4
    row "sky at $size, busy DRAM" "${phone[@]}" --set dram.other_traffic=90
    row "sky at $size, --dramsim3-trace" "${phone[@]}" --dramsim3-trace /dev/null
    row "sky at $size, --remove-hidden" "${phone[@]}" --remove-hidden
    row "sky at $size, phone, --report" "${phone[@]}" --report out.html
    row "sky at $size, 4 frames" "$texsim" run "${sky[@]}" --move 0.1,0,0
    row "sky at $size, sweep of 4 L2s" "$texsim" sweep "${sky[@]}" --config phone \
        --vary l2.size=128k,256k,512k,1M --csv /dev/null --report out.html
    row "sky at $size, formats" "$texsim" formats "${sky[@]}"
    row "sky at $size, compare" "$texsim" compare phone.json card.json --report out.html
done

# Some of the models are broken on purpose.
# shellcheck disable=SC2016
row "assimp-testmodels: glTF, OBJ, Collada and FBX" bash -c '
    find "$2"/{glTF2,OBJ,Collada,FBX} -regextype egrep -iregex ".*\.(gltf|glb|obj|dae|fbx)" \
        -exec "$1" run {} --size 320x240 \; ' bash "$texsim" "$models"
rm -rf side out.* ./*.json output.txt time.txt
