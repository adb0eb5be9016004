<change_log>
<changes ver="1.1.0" date="2024-06-07">
<change type="bugfix">
<para lang="de">Der Deckel.</para>
<para lang="en">The lid of 1.1.0.</para>
</change>
</changes>
<changes ver="1.0.0" date="2024-06-06">
<change type="bugfix">
<para lang="de">Der Deckel.</para>
<para lang="en">The lid of 1.0.0.</para>
</change>
</changes>
</change_log>
