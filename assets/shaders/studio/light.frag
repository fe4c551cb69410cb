#version 150
// Lights each pixel of the buffer of surfaces. TINTS is defined if there is glass on the table.
// Alpha is as Film describes it.

#include "studio/packing.glsl"
#include "studio/surroundings.glsl"

uniform mat4 to_world;
uniform sampler2D tints;

in vec2 on_screen;

out vec4 colour;

vec3 through_glass(vec3 point) {
#ifdef TINTS
    vec3 spot = (key_to_map * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = clamp(spot.xy, 0.0, 0.9999) * vec2(textureSize(tints, 0));
    vec4 tint = texelFetch(tints, ivec2(texel), 0);
    if (tint.a > 0.0 && tint.a < spot.z && spot.xy == clamp(spot.xy, 0.0, 1.0)) return tint.rgb;
#endif
    return vec3(1.0);
}

// GGX, as a multiple of what white paper would send back.
vec3 highlight(vec3 way, vec3 n, vec3 view, float blur, vec3 head_on) {
    vec3 between = normalize(way + view);
    float peak = dot(n, between), square = blur * blur, off = 1.0 - max(dot(view, between), 0.0);
    float spread = peak * peak * (square - 1.0) + 1.0;
    float in_light = max(dot(n, way), 0.01), in_view = max(dot(n, view), 0.01);
    float seen = 0.5 / mix(2.0 * in_light * in_view, in_light + in_view, blur);
    return mix(head_on, vec3(1.0), off * off * off * off * off) * square / (spread * spread) * seen;
}

void main() {
    vec4 surface = texelFetch(surfaces, ivec2(gl_FragCoord.xy), 0), chance = chances();
    int kind = int(surface.z);
    // Past the table's end there is more of the same, so that no horizon shows.
    float depth = kind == NOTHING ? -6000.0 : surface.w;
    vec3 point = (to_world * vec4(on_screen * (1.0 - depth * eye.w), depth, 1.0)).xyz;
    vec3 albedo = kind == NOTHING ? backdrop.rgb : to_linear(unpack_colour(surface.x));
    vec3 n = kind == NOTHING ? vec3(0.0, 0.0, 1.0) : unpack_normal(surface.y);
    vec3 view = normalize(eye.xyz - point), stray = on_sphere(chance.xy);
    float roughness = kind == NOTHING ? 0.9 : fract(surface.z);

    // Seen from low down, all the fading with distance would crowd into a horizon.
    float nearer = depth * smoothstep(0.0, 0.5, view.z);
    float fade = max(key_fade((to_world * vec4(on_screen * (1.0 - nearer * eye.w), nearer, 1.0)).xyz), 0.3);
    vec3 key = key_light.rgb * max(dot(n, key_way.xyz), 0.0) * fade;
    vec3 other = other_light.rgb * max(dot(n, other_way.xyz), 0.0);
    vec2 of_key = reaches(key_map, key_to_map, key_way, key_light.w, point, n, stray);
    vec2 of_other = reaches(other_map, other_to_map, other_way, other_light.w, point, n, stray);
    vec3 key_gets_by = through_glass(point) * of_key.x;
    float other_gets_by = of_other.x;
    vec3 direct = key * key_gets_by + other * other_gets_by;

    vec3 start = point + n * 1.2 * overview.z;
    vec3 bounced = traced(start, normalize(n + 0.999 * stray), 5, 0.22 * backdrop.w, chance.z).rgb;

    // The share that is reflected, by Karis's fit to GGX.
    float facing = max(dot(n, view), 0.0), blur = roughness * roughness;
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y) + fit.zw;
    // The backdrop turns plain and matt towards the horizon, where it would mirror the room.
    float near = kind > FLOOR ? 1.0 : smoothstep(0.0, 0.2, view.z);
    albedo = mix(backdrop.rgb, albedo, min(2.0 * near, 1.0));
    bool is_mirror = kind == FLOOR && roughness < 0.1;  // a backdrop that is there to reflect
    vec3 head_on = kind == METALLIC ? albedo : vec3(is_mirror ? 0.13 : 0.04);
    vec3 shine = near * (head_on * terms.x + terms.y);
    // On a matt surface the beams' highlights run together. On a glossy one they would be dots.
    float matt = smoothstep(0.3, 0.46, roughness);
    vec3 reflected = vec3(0.0);
    if (matt < 1.0) {
        vec3 mirror = normalize(mix(reflect(-view, n), n, blur * blur));
        vec3 scattered = normalize(mirror + 1.3 * blur * stray);
        scattered -= 2.0 * n * min(dot(scattered, n), 0.0);
        vec4 met = traced(start, scattered, 12, 0.4 * backdrop.w, chance.w);
        vec3 lamps = mirrored(mirror, 2.0 * blur, fade * (0.25 + 0.75 * key_gets_by.g));
        // Metal would mirror the dark ceiling, so a photographer holds a white card over it.
        if (kind == METALLIC) lamps += 0.3 * room.w * smoothstep(0.1, 0.8, mirror.z);
        reflected = mix(lamps, met.rgb, met.a);
    }
    vec3 highlights = key * key_gets_by * highlight(key_way.xyz, n, view, blur, head_on)
        + other * other_gets_by * highlight(other_way.xyz, n, view, blur, head_on);

    vec3 light = mix(shine * reflected, near * highlights + shine * bounced, matt);
    vec3 diffuse = kind == METALLIC ? vec3(0.0) : albedo * (1.0 - shine);
    light += diffuse * (direct + bounced);
    float lost = dot(key + other - direct, vec3(1.0 / 3.0)) / room.w;
    vec3 by_chance = bounced - key * of_key.y - other * of_other.y;
    float grainy = dot(by_chance * (diffuse + matt * shine), vec3(1.0 / 3.0));
    float alpha = kind > FLOOR || corner.z < 0.5 ? COVERED + max(grainy, -7.0) : -clamp(lost, 0.0, 4.0);
    colour = vec4(min(light, BRIGHTEST), alpha);
}
