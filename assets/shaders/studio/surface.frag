#version 150
// What is at each pixel, before any light. It takes the defines of ../surface.frag, and also
// BACKDROP, LINEN for embossed paper, and CUT for board whose edge shows its core.

#include "colours.glsl"
#include "studio/packing.glsl"

uniform vec4 to_depth;
uniform vec4 finish;  // roughness; then in mm, the part's bottom, its height and its least side

in vec3 normal;
#ifdef LINEN
flat in mat3 turn;
#endif

out vec4 surface;

const float THREADS = 7.4;  // radians to a mm
const vec3 CORE = vec3(0.72, 0.67, 0.59);

void main() {
    vec3 c = surface_colour(), n = normalize(normal);
#ifdef TWO_SIDED
    if (!gl_FrontFacing) n = -n;
#endif
    float roughness = finish.x;
#if defined(WOOD) || defined(TABLE)
    roughness -= 0.25 * figure;  // late wood is duller
#endif
#ifdef LINEN
    // Each thread comes and goes along its length.
    float is_face = step(0.9, abs(in_print.z));
    vec2 along = is_face > 0.5 ? in_grain.xy : vec2(in_grain.x + in_grain.y, in_grain.z);
    vec2 slubs = vec2(textureLod(grain, along / vec2(170.0, 900.0), 0.0).g,
                      textureLod(grain, along.yx / vec2(170.0, 900.0) + 0.37, 0.0).g) - 0.5;
    vec2 ridges = sin(along * THREADS) * (0.55 + 2.6 * slubs);
    n = normalize(n + 0.11 * is_face * (turn * vec3(ridges, 0.0)));
    c *= 1.0 + 0.03 * is_face * (slubs.x + slubs.y);
#ifdef CUT
    // Grey board in plies, between two sheets of printed paper.
    float from_face = min(in_grain.z - finish.y, finish.y + finish.z - in_grain.z);
    float is_core = smoothstep(0.12, 0.2, from_face) * (1.0 - is_face);
    vec3 core = mix(CORE, c, 0.25) * (1.0 + 0.05 * ridges.y + 0.22 * slubs.x + 0.2 * slubs.y);
    c = mix(c, core, is_core);
    roughness = mix(roughness, 0.95, is_core);
#endif
#endif
#ifdef CLOTH
    n = normalize(n + figure * vec3(0.25, -0.25, 0.0));
#endif
#if defined(BACKDROP)
    int kind = FLOOR;
#elif defined(METAL)
    int kind = printed.a > 0.5 ? PLAIN : METALLIC;
#else
    int kind = PLAIN;
#endif
    float depth = dot(to_depth, vec4(position, 1.0));
    surface = vec4(pack_colour(c), pack_normal(n), pack_finish(kind, roughness), depth);
}
