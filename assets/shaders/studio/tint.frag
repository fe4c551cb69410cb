#version 150
// The light that glass lets by, and its depth from the lamp.

#include "studio/packing.glsl"

uniform vec4 ink;
uniform vec4 gathers;  // 1 for a ball, which gathers the light into the middle of its shadow

in float facing;

out vec4 colour;

void main() {
    float focused = 0.1 + 5.0 * pow(max(facing, 0.0), 14.0), even = 0.8 * smoothstep(0.0, 0.7, facing);
    vec3 light = pow(to_linear(ink.rgb) + 1e-4, vec3(0.7)) * mix(even, focused, gathers.x);
    colour = vec4(light, gl_FragCoord.z);
}
