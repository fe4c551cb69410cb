#version 150
// Compiled once for each kind of surface, with one of TABLE, WOOD, CLOTH, SMOOTH, CLEAR, METAL and
// SHADOW_ONLY defined, and perhaps PRINTED. A model's skin adds TWO_SIDED, COLOURED and TEXTURED.
// A software renderer pays for every line on every pixel.

#include "colours.glsl"

uniform sampler2DShadow shadows;
uniform sampler2D occlusion;
uniform vec4 sun;
uniform vec4 eye;

in vec3 normal;
in vec3 in_shadow;
#ifdef TWO_SIDED
in vec3 back_in_shadow;
#endif
in vec2 in_occlusion;

out vec4 colour;

const vec3 SUNLIGHT = vec3(0.86, 0.79, 0.68);
const vec3 SKY = vec3(0.60, 0.63, 0.68);
const vec3 BOUNCE = vec3(0.30, 0.24, 0.19);

vec3 to_linear(vec3 c) { return c * (c * (c * 0.3053 + 0.6822) + 0.0125); }

vec3 to_display(vec3 light) {
    vec3 square = light * light;
    vec3 mapped = light * inversesqrt(sqrt(1.0 + 0.75 * square * square));  // a soft shoulder
    return 1.15 * sqrt(mapped) - 0.135 * mapped - 0.015;
}

// How much of the sky is open, judged from how far the surroundings rise at three blurs.
float open_sky() {
    vec3 rise = max(texture(occlusion, in_occlusion).rgb - position.z - 0.25, 0.0);
    rise /= rise + vec3(2.2, 6.0, 22.0);
    return 1.0 - dot(rise, vec3(0.46, 0.34, 0.17));
}

vec3 albedo() { return to_linear(surface_colour()); }

void main() {
    vec3 spot = in_shadow;
#ifdef TWO_SIDED
    if (!gl_FrontFacing) spot = back_in_shadow;
#endif
    float lit = texture(shadows, vec3(spot.xy, min(spot.z, 1.0)));
    float open = open_sky();
#if defined(SHADOW_ONLY)
    colour = vec4(0.0, 0.0, 0.0, 1.0 - sqrt(0.45 * lit + 0.55 * open));
#elif defined(TABLE)
    vec3 light = SUNLIGHT * sun.z * lit * (0.6 + 0.4 * open) + SKY * open;
    colour = vec4(to_display(albedo() * light), 1.0);
#else
    vec3 n = normalize(normal);
#ifdef TWO_SIDED
    if (!gl_FrontFacing) n = -n;
#endif
    vec3 surface = albedo();
    float direct = max(dot(n, sun.xyz), 0.0) * lit;
    vec3 sky = mix(BOUNCE, SKY, 0.58 + 0.42 * n.z) * (1.0 - 0.16 * n.y);
    vec3 light = surface * (SUNLIGHT * direct * (0.6 + 0.4 * open) + sky * open);
#ifndef CLOTH
    vec3 view = normalize(eye.xyz - position);
    float facing = max(dot(n, view), 0.0);
    float off_peak = 1.0 - dot(n, normalize(view + sun.xyz));
    float grazing = (1.0 - facing) * (1.0 - facing);
#ifdef CLEAR
    // Light that enters a marble gathers on its far side.
    float glow = max(dot(n, normalize(view - 0.85 * sun.xyz)), 0.0);
    light = light * 0.5 + (surface + 0.04) * glow * glow * glow * (0.3 + 0.75 * lit) * open;
    light += SUNLIGHT * 2.2 * lit * (1.0 - smoothstep(0.008, 0.022, off_peak));
    light += SKY * open * (0.015 + 0.5 * grazing * grazing) * step(0.0, n.z);
#elif defined(METAL)
    // It mirrors the table below the horizon, and above it a sky with a window in it.
    vec3 mirrored = reflect(-view, n);
    float blur = 1.06 - coat.x;
    vec3 above = SKY * (0.75 + 0.55 * dot(mirrored, sun.xyz) + 0.5 * (1.0 - mirrored.z));
    vec3 around = mix(BOUNCE * vec3(0.6, 0.45, 0.35), above, smoothstep(-blur, blur, mirrored.z));
    light = 0.25 * light + surface * around * (0.4 + 0.6 * open) * (0.7 + 0.2 * lit);
    float glint = 1.0 - smoothstep(0.0, 0.02 + 0.1 * blur, off_peak);
    light += SUNLIGHT * (surface + 0.3) * 2.0 * coat.x * lit * glint;
#else
    float highlight = 1.0 / (1.0 + 26.0 * off_peak);
    vec3 sheen = SKY * open * (0.012 + 0.07 * grazing) * (0.6 + 0.4 * n.z);
    light += coat.x * (SUNLIGHT * highlight * highlight * direct + sheen);
#ifdef SMOOTH
    // A moulded edge mirrors some part of the sky from any side, which tells black pieces apart.
    // Normals shorten as they are blended across it.
    light += coat.x * SKY * (0.3 + 0.7 * open) * 0.42 * (1.0 - dot(normal, normal));
#endif
#endif
#endif
    colour = vec4(to_display(light), 1.0);
#endif
}
