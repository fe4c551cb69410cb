#version 150

uniform mat4 p3d_ModelMatrix;
uniform mat4 to_clip;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out float facing;

void main() {
    vec3 away = normalize(vec3(to_clip[0].z, to_clip[1].z, to_clip[2].z));
    facing = -dot(mat3(p3d_ModelMatrix) * p3d_Normal, away);
    gl_Position = to_clip * (p3d_ModelMatrix * p3d_Vertex);
}
