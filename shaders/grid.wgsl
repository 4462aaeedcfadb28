// The grid: one quad under the eye, fading with distance.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f,
}

fn grid_normal() -> vec3f {
    return vec3f(vec3u(0u, 1u, 2u) == vec3u(view.grid_axis));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = quad_corner(index) * view.grid_reach;
    let relative = view.grid_centre + grid_normal().yzx * corner.x + grid_normal().zxy * corner.y;
    var clip = view.to_clip * vec4f(lifted(relative, 1.0), 1.0);
    // A plan is measured by its grid, so there it lies over everything.
    clip.z = select(clip.z, 1.0, view.orthographic > 0.5);
    return Fragment(clip, relative);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.relative + view.eye;
    let per_pixel = fwidth(in.relative);
    let in_plane = 1.0 - grid_normal();
    let fine = 0.13 * grid_lines(at, per_pixel, view.grid_step);
    let coarse = 0.24 * grid_lines(at, per_pixel, view.grid_step * 8.0);
    let widest = 0.24 * grid_lines(at, per_pixel, view.grid_step * 64.0);
    let lines = max(fine, max(coarse, widest)) * in_plane;
    let zero = saturate(0.5 + 0.7 * view.pixels_per_point - abs(at) / max(per_pixel, vec3f(1e-6))) * in_plane;
    // The line where one coordinate is zero is the axis of the other, and has that axis's colour.
    let along = (zero.yzx + zero.zxy) * in_plane;
    let axis = max(along.x, max(along.y, along.z));
    let axis_colour = mat3x3f(0.9, 0.36, 0.36, 0.45, 0.8, 0.4, 0.36, 0.56, 0.95) * along / max(axis, 1e-3);
    let colour = mix(vec3f(0.72, 0.76, 0.82), axis_colour, axis);
    let fade = 1.0 - smoothstep(0.25, 1.0, length(in.relative - view.grid_centre) / view.grid_reach);
    let opacity = max(max(lines.x, max(lines.y, lines.z)), 0.55 * axis);
    return vec4f(colour, opacity * max(fade, view.orthographic));
}
